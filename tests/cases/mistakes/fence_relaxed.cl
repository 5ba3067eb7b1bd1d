kernel void publish(global int *flag) {
  __builtin_amdgcn_fence(__ATOMIC_RELAXED, "workgroup");
  *flag = 1;
}

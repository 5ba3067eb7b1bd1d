kernel void k(void) {
  local __amdgpu_named_workgroup_barrier_t one, several[2];
  _Static_assert(sizeof one == 16 && __alignof(one) == 4, "");
  __builtin_amdgcn_s_barrier_init(&one, 4);
  __builtin_amdgcn_s_barrier_join(&several[1]);
}

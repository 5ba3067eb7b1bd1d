kernel void unwritten(global int *out, local int *shared) {
  out[0] = shared[1] * 0 + 7;
}

kernel void race(global int *out, local int *shared) {
  if (get_local_id(0) == 0)
    shared[0] = 7;
  __builtin_amdgcn_s_barrier();
  if (get_local_id(0) == 32)
    out[0] = shared[0];
}

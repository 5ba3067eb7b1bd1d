kernel void k(global uint *out) {
  *out = __builtin_amdgcn_wave_reduce_max_u32(get_local_id(0), 0);
  __builtin_amdgcn_iglp_opt(4);
}

kernel void first(global uint *out) {
  __amdgpu_buffer_rsrc_t r;
  *out = __builtin_amdgcn_raw_buffer_load_b32(r, 0, 0, 0);
}

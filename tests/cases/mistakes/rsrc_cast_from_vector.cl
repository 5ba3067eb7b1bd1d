kernel void first(global uint *out, uint4 words) {
  __amdgpu_buffer_rsrc_t r = (__amdgpu_buffer_rsrc_t)words;
  *out = __builtin_amdgcn_raw_buffer_load_b32(r, 0, 0, 0);
}

kernel void first(global uint *out, global uint *a, global uint *b, int which) {
  __amdgpu_buffer_rsrc_t x = __builtin_amdgcn_make_buffer_rsrc(a, 0, 64, 0x00020000);
  __amdgpu_buffer_rsrc_t y = __builtin_amdgcn_make_buffer_rsrc(b, 0, 64, 0x00020000);
  *out = __builtin_amdgcn_raw_buffer_load_b32(which ? x : y, 0, 0, 0);
}

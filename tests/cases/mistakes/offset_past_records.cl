kernel void mark(global uint *out) {
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(out, 0, 16, 0x00020000);
  __builtin_amdgcn_raw_buffer_store_b32(1, r, 15 * 4, 0, 0);
}

kernel void first(global uint *out, global uint *in) {
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(in, 20000, 8, 0x31004000);
  *out = __builtin_amdgcn_raw_buffer_load_b32(r, 0, 0, 0);
}

kernel void first(global uint *out, global uint *in) {
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(in, 0x4000 | 512, 1 << 20, 0x00027000);
  *out = __builtin_amdgcn_raw_buffer_load_b32(r, 0, 0, 0);
}

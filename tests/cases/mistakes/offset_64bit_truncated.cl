kernel void pick(global uint *out, global uint *in, ulong byte_offset) {
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(in, 0, 0xffffffffu, 0x00020000);
  *out = __builtin_amdgcn_raw_buffer_load_b32(r, byte_offset, 0, 0);
}

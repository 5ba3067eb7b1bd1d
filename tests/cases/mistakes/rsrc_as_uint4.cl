kernel void dump(global uint4 *out, global uint *in) {
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(in, 0, 64, 0x00020000);
  *out = as_uint4(r);
}

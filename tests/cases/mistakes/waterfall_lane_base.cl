kernel void copy(global uint *out, global uint *in) {
  uint i = __builtin_amdgcn_workitem_id_x();
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(in + i, 0, 4, 0x00020000);
  out[i] = __builtin_amdgcn_raw_buffer_load_b32(r, 0, 0, 0);
}

kernel void copy(global uint *out, global uint *in, float scale) {
  uint i = __builtin_amdgcn_workitem_id_x();
  int row = __builtin_amdgcn_readfirstlane((int)(scale * 3.0f));
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(in + row, 0, 1024, 0x00020000);
  out[i] = __builtin_amdgcn_raw_buffer_load_b32(r, i * 4, 0, 0);
}

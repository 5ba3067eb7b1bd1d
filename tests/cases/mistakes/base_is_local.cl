kernel void peek(global uint *out) {
  local uint tile[64];
  tile[__builtin_amdgcn_workitem_id_x() & 63] = 7;
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(tile, 0, 256, 0x00020000);
  *out = __builtin_amdgcn_raw_buffer_load_b32(r, 0, 0, 0);
}

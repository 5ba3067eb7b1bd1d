kernel void stage(global uint *g) {
  local uint tile[64];
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(g, 0, 256, 0x31004000);
  __builtin_amdgcn_raw_ptr_buffer_load_lds(r, tile, 4, 0, 0, 0, 0);
  g[0] = tile[1];
}

kernel void stage(global uint *g) {
  local uint tile[4096];
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(g, 0, 16384, 0x00020000);
  __builtin_amdgcn_raw_ptr_buffer_load_lds(r, tile, 4, 0, 0, 8192, 0);
  g[0] = tile[2048];
}

kernel void stage(global uint *g, local uint *from) {
  local uint tile[64];
  __builtin_amdgcn_load_to_lds(from, tile, 4, 0, 0);
  g[0] = tile[1];
}

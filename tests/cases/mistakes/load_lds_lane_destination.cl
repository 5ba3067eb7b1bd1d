kernel void stage(global uint *g) {
  local uint tile[128];
  uint i = __builtin_amdgcn_workitem_id_x() & 63;
  __builtin_amdgcn_global_load_lds(g + i, &tile[2 * i], 4, 0, 0);
  g[i] = tile[2 * i];
}

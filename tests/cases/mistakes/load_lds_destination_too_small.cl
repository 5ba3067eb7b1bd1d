__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void stage(global uint *g) {
  local uint tile[16];
  uint i = __builtin_amdgcn_workitem_id_x();
  __builtin_amdgcn_global_load_lds(g + i, tile, 4, 0, 0);
  g[i] = tile[i & 15];
}

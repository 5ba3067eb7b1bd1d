kernel void spread(global int *v) {
  uint i = __builtin_amdgcn_workitem_id_x();
  v[i] = __builtin_amdgcn_update_dpp(0, v[i], 0x142, 0xf, 0xf, false);
}

kernel void shift(global int *v) {
  uint i = __builtin_amdgcn_workitem_id_x();
  v[i] = __builtin_amdgcn_update_dpp(0, v[i], 0x111, 0xff, 0xf, false);
}

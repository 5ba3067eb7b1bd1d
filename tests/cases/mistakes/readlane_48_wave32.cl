kernel void share(global int *v) {
  uint i = __builtin_amdgcn_workitem_id_x();
  v[i] = __builtin_amdgcn_readlane(v[i], 48);
}

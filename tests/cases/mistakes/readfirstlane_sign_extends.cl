kernel void share(global ulong *v) {
  uint i = __builtin_amdgcn_workitem_id_x();
  ulong hi = __builtin_amdgcn_readfirstlane((uint)(v[i] >> 32));
  v[i] = hi << 32 | __builtin_amdgcn_readfirstlane((uint)v[i]);
}

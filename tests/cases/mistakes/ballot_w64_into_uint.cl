kernel void vote(global uint *v) {
  uint i = __builtin_amdgcn_workitem_id_x();
  uint mask = __builtin_amdgcn_ballot_w64(v[i] > 9);
  v[i] = __builtin_popcount(mask);
}

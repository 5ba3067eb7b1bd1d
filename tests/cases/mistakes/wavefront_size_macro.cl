kernel void lane(global uint *v) {
  uint i = __builtin_amdgcn_workitem_id_x();
  v[i] = i % __AMDGCN_WAVEFRONT_SIZE;
}

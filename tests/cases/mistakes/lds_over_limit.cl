kernel void big(global float *v) {
  local float tile[20000];
  uint i = __builtin_amdgcn_workitem_id_x();
  tile[i] = v[i];
  __builtin_amdgcn_s_barrier();
  v[i] = tile[19999 - i * 19];
}

__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void reverse(global float *v) {
  local float tile[64];
  size_t i = get_local_id(0);
  tile[i] = v[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  v[i] = tile[i ^ 1];
}

kernel void swap(global float *v) {
  local float tile[256];
  size_t i = get_local_id(0);
  if (i < 100) {
    tile[i] = v[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    v[i] = tile[99 - i];
  }
}

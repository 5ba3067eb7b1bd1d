// The sum of each work-group's 256 values, by a tree in LDS.
kernel void reduction(global float *sums, global const float *values) {
  local float partial[256];
  uint id = get_local_id(0);
  partial[id] = values[get_global_id(0)];
  for (uint half_size = 128; half_size > 0; half_size /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < half_size)
      partial[id] += partial[id + half_size];
  }
  if (id == 0)
    sums[get_group_id(0)] = partial[0];
}

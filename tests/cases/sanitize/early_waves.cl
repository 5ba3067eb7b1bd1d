// The first wave leaves before the barrier, which the hardware allows.
kernel void k(global int *out) {
  local int tile[64];
  int item = get_local_id(0) - 64;
  if (item < 0) return;
  for (int round = 0; round < 3; round++) {
    tile[item] = item + round;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < 2) out[item] += tile[63 - item];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

// Adds up `values` with no LDS and no barrier. Launch whole waves.
//
// Each 32 lanes swap partial sums with ever nearer neighbours until all hold their total, and one
// of them adds that to the result. It works for waves of 32 and of 64.

static int from_lane(uint lane, int value) { return __builtin_amdgcn_ds_bpermute(lane * 4, value); }

kernel void wave_sum(global int *total, global const int *values, uint count) {
  uint lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
  size_t id = get_global_id(0);
  int sum = id < count ? values[id] : 0;

  // On gfx10 and gfx11 in waves of 64, `ds_bpermute` stays within each half, so stop at 32 lanes.
  for (uint distance = 16; distance > 0; distance /= 2)
    sum += from_lane(lane ^ distance, sum);
  if (lane % 32 == 0)
    atomic_add(total, sum);
}

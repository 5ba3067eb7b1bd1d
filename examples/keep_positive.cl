// Packs the positive numbers of `values` into the start of `kept`, and counts them.
//
// A wave takes room for all its numbers with one atomic. The mask of active lanes tells each
// how many of those before it have a number too, which is its place in that room.

kernel void keep_positive(global int *kept, global uint *count, global const int *values) {
  int value = values[get_global_id(0)];
  if (value <= 0)
    return;

  ulong keepers = __builtin_amdgcn_read_exec();
  uint rank = __builtin_amdgcn_mbcnt_hi(keepers >> 32, __builtin_amdgcn_mbcnt_lo(keepers, 0));
  uint start = 0;
  if (rank == 0)
    start = atomic_add(count, popcount(keepers));
  kept[__builtin_amdgcn_readfirstlane(start) + rank] = value;
}

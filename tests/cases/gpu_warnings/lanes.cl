static int from_lane(int value, int lane) { return __builtin_amdgcn_ds_bpermute(lane << 2, value); }

kernel void loud(global int *v) {
  uint lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
  int x = v[lane];
  const int last = 63;
  x += __builtin_amdgcn_readlane(x, last); // wrong
  x += from_lane(x, 32); // wrong
  for (int step = 32; step > 0; step /= 2)
    x += from_lane(x, lane ^ step); // wrong
  for (int other = 0; other < 64; other++)
    x += __builtin_amdgcn_readlane(x, other); // wrong
  v[lane] = __builtin_amdgcn_readlane(x, lane); // wrong
}

kernel void quiet(global int *v, uint lanes) {
  uint i = get_local_id(0), wave = __builtin_amdgcn_wavefrontsize();
  int x = __builtin_amdgcn_readlane(v[i], wave - 1) + from_lane(v[i], i + 1);
  if (wave == 64)
    x += __builtin_amdgcn_readlane(x, 63);
  for (int step = 32; step > 0; step /= 2)
    if (step < lanes)
      x += from_lane(x, i ^ step);
  uint mask = __builtin_amdgcn_ballot_w64(x > 0);
  v[i] = x + mask;
}

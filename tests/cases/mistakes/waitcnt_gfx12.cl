kernel void settle(global uint *v) {
  uint x = v[1];
  __builtin_amdgcn_s_waitcnt(0xc07f);
  v[0] = x;
}

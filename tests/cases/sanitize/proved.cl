kernel void k(global int *out, int n) {
  local int tile[64], total;
  total = n;
  tile[63] = 1;
#ifdef MASKED
  tile[n & 63] = 2;
  for (int i = 0; i < 64; i++) tile[i] += out[i];
#endif
  barrier(CLK_LOCAL_MEM_FENCE);
  out[0] = total + tile[0];
}

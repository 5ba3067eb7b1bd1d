// A wait for LDS alone, and `s_barrier`
#include "row.h"

kernel void k(global int *out, int skew) {
  local T tile[N];
  tile[OPPOSITE] = ID + GROUP;
  __builtin_amdgcn_s_waitcnt(0);
  __builtin_amdgcn_s_barrier();
  out[OWN] = tile[ID + skew]; // reads `tile`
}

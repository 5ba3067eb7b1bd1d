// `memset`
#include "row.h"

kernel void k(global int *out, int skew) {
  local T tile[N];
  __builtin_memset(tile + ID + skew, ID + GROUP, sizeof(T) + skew / 2); // writes `tile`
  SYNC;
  out[OWN] = tile[OPPOSITE];
}

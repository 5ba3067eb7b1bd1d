// `memcpy`
#include "row.h"

kernel void k(global int *out, int skew) {
  local T source[N], tile[N];
  source[ID] = ID + GROUP;
  SYNC;
  __builtin_memcpy(tile + ID + skew, source + OPPOSITE, sizeof(T) + skew / 2); // writes `tile`
  SYNC;
  out[OWN] = tile[OPPOSITE];
}

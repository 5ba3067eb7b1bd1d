// Several returns
#include "row.h"

kernel void k(global int *out, int skew) {
  local T tile[N];
  tile[OPPOSITE] = ID + GROUP;
  SYNC;
  if (ID % 3 == 1) return;
  out[OWN] = tile[ID + skew]; // reads `tile`
}

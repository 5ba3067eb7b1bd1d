// A generic pointer to LDS, global or private memory
#include "row.h"

NOINLINE void fill(T *p, int at) {
  p[at] = ID + GROUP; // writes `tile`
}

kernel void k(global int *out, int skew) {
  local T tile[N];
  T own[2] = {0};
  fill(own, 1);
  fill((global T *)(out + OWN), 0);
  fill(tile, ID + skew);
  SYNC;
  out[OWN] += 2 * tile[OPPOSITE] + own[1];
}

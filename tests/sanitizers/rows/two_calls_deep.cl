// A pointer passed two calls deep
#include "row.h"

NOINLINE void inner(local T *p, int at) {
  p[at] = ID + GROUP; // writes `tile`
}

NOINLINE void outer(local T *p, int at) { inner(p + 1, at - 1); }

kernel void k(global int *out, int skew) {
  local T other[N], tile[N];
  outer(other, OPPOSITE);
  outer(tile, ID + skew);
  SYNC;
  out[OWN] = 2 * tile[OPPOSITE] + other[OPPOSITE];
}

// A callee shared by a kernel with a variable and one with `local` arguments
#include "row.h"

NOINLINE void fill(local T *p, int at) {
  p[at] = ID + GROUP; // writes argument `scratch`
}

kernel void with_variable(global int *out) {
  local T tile[N];
  fill(tile, ID);
  SYNC;
  out[OWN] = tile[OPPOSITE];
}

kernel void k(global int *out, int skew, local T *scratch, local T *after) {
  fill(after, OPPOSITE);
  fill(scratch, ID + skew);
  SYNC;
  out[OWN] = 2 * scratch[OPPOSITE] + after[OPPOSITE];
}

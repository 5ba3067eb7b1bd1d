// A callee that gets a variable that must stay, and one that need not
// element: 4
// stays: `tile`
#include "row.h"

NOINLINE void fill(local int *p, int at) {
  p[at] = ID + GROUP; // writes `tile`
}

kernel void k(global int *out, int skew) {
  local int moved[N], tile[N];
  fill(moved, OPPOSITE);
  fill(tile, ID + skew);
  SYNC;
  if (ID == 0) __builtin_amdgcn_ds_append(tile);
  SYNC;
  out[OWN] = 2 * tile[OPPOSITE] + moved[OPPOSITE];
}

// `is_shared`, `to_local` and `to_global`
#include "row.h"

NOINLINE int classify(T *p) { return __builtin_amdgcn_is_shared(p) + 2 * (to_global(p) != NULL); }

NOINLINE void fill(T *p, int at) {
  to_local(p)[at] = ID; // writes `tile`
}

kernel void k(global int *out, int skew) {
  local T tile[N];
  fill(tile, ID + skew);
  SYNC;
  out[OWN] = 16 * tile[OPPOSITE] + 4 * classify(tile + ID) + classify((global T *)out);
}

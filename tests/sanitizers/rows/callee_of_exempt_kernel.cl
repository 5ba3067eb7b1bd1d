// A callee shared with a kernel that is not sanitized
#include "row.h"

static NOINLINE void fill(local T *p, int at) {
  p[at] = ID + GROUP; // writes `tile`
}

__attribute__((no_sanitize("address"))) kernel void other(global int *out) {
  local T own[N];
  fill(own, ID);
  SYNC;
  out[OWN] = own[OPPOSITE];
}

kernel void k(global int *out, int skew) {
  local T tile[N];
  fill(tile, ID + skew);
  SYNC;
  out[OWN] = tile[OPPOSITE];
}

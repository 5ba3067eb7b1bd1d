// A null pointer
#include "row.h"

NOINLINE T *widen(local T *p) { return p; }

NOINLINE int read_or_7(T *p, int at) {
  return p ? p[at] : 7; // reads `tile`
}

kernel void k(global int *out, int skew) {
  local T tile[N];
  tile[OPPOSITE] = ID + GROUP;
  SYNC;
  out[OWN] = read_or_7(widen(ID % 2 ? NULL : tile), ID + skew);
}

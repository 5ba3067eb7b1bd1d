// A cast to a generic pointer and back
#include "row.h"

NOINLINE T *widen(local T *p) { return p; }

kernel void k(global int *out, int skew) {
  local T tile[N];
  local T *back = (local T *)widen(tile);
  back[ID + skew] = ID + GROUP; // writes `tile`
  SYNC;
  out[OWN] = 2 * tile[OPPOSITE] + (back == tile);
}

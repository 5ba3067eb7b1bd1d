// Three variables
#include "row.h"

kernel void k(global int *out, int skew) {
  local T before[N], tile[N], after[N];
  before[ID] = ID, after[ID] = GROUP;
  tile[ID + skew] = 2 * ID; // writes `tile`
  SYNC;
  out[OWN] = before[OPPOSITE] + 3 * tile[OPPOSITE] + after[OPPOSITE];
}

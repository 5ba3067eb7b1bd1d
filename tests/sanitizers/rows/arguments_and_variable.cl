// `local` arguments and a variable
#include "row.h"

kernel void k(global int *out, int skew, local T *before, local T *scratch, local T *after) {
  local T tile[N];
  tile[ID] = ID, before[ID] = 1, after[ID] = GROUP;
  scratch[ID + skew] = OPPOSITE; // writes argument `scratch`
  SYNC;
  out[OWN] = 2 * tile[OPPOSITE] + before[OPPOSITE] + scratch[OPPOSITE] + after[OPPOSITE];
}

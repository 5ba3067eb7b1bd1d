// A `local` argument and no variable
#include "row.h"

kernel void k(global int *out, int skew, local T *scratch) {
  scratch[ID + skew] = ID + GROUP; // writes argument `scratch`
  SYNC;
  out[OWN] = scratch[OPPOSITE];
}

// A pointer passed through an indirect call
#include "row.h"

SHARED T tile[N], named[N];

static void fill(local T *p, int at) {
  p[at] = ID; // writes `tile`
}

static void fill_named(local T *p, int at) { named[ID] = at + GROUP; }

kernel void k(global int *out, int skew) {
  void (*volatile steps[])(local T *, int) = {fill, fill_named};
  for (int step = 0; step < 2; step++) steps[step](tile, ID + skew);
  SYNC;
  out[OWN] = 2 * tile[OPPOSITE] + named[OPPOSITE];
}

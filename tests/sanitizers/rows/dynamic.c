// Dynamic LDS, as two `extern` arrays
// dynamic
#include "row.h"

SHARED T fixed[N];
extern local T tile[], alias[];

static NOINLINE int read(int at) { return alias[at]; }

kernel void k(global int *out, int skew) {
  fixed[ID] = GROUP;
  tile[ID + skew] = ID; // writes `tile`
  SYNC;
  out[OWN] = 2 * read(OPPOSITE) + fixed[OPPOSITE];
}

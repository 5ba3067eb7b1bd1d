// A callee that names a variable of two kernels
#include "row.h"

SHARED T first[3], tile[N];

static NOINLINE int read(int at) {
  return tile[at]; // reads `tile`
}

kernel void other(global int *out) {
  first[ID % 3] = tile[ID] = 1;
  SYNC;
  out[OWN] = read(ID) + first[OPPOSITE % 3];
}

kernel void k(global int *out, int skew) {
  tile[OPPOSITE] = ID + GROUP;
  SYNC;
  out[OWN] = read(ID + skew);
}

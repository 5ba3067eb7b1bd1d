// A pointer kept in memory, and one kept in an integer
#include "row.h"

typedef struct { local T *pointer; size_t address; } Views;

NOINLINE void fill(private Views *views, int at) {
  views->pointer[ID] = GROUP;
  ((local T *)views->address)[at] = ID; // writes `tile`
}

kernel void k(global int *out, int skew) {
  local T other[N], tile[N];
  Views views = {other, (size_t)tile};
  fill(&views, ID + skew);
  SYNC;
  out[OWN] = 2 * tile[OPPOSITE] + other[OPPOSITE];
}

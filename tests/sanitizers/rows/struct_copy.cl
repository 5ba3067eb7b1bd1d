// A copy of a struct
// element: 20
#include "row.h"

typedef struct { int fields[5]; } Record;

kernel void k(global int *out, int skew) {
  local Record source[N], tile[N];
  for (int field = 0; field < 5; field++) source[ID].fields[field] = ID * field + GROUP;
  SYNC;
  tile[ID + skew] = source[OPPOSITE]; // writes `tile`
  SYNC;
  out[OWN] = tile[OPPOSITE].fields[ID % 5];
}

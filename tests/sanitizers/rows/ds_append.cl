// `ds_append`
// element: 4
// stays: `tile`
#include "row.h"

kernel void k(global int *out, int skew) {
  local int tile[N];
  tile[ID] = ID + GROUP;
  SYNC;
  if (ID == (skew < 0 ? 0 : N - 1))
    __builtin_amdgcn_ds_append(tile + ID + skew); // writes `tile`
  SYNC;
  out[OWN] = tile[OPPOSITE];
}

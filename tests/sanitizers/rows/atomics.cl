// `atomicrmw` and `cmpxchg`
// element: 4
#include "row.h"

kernel void k(global int *out, int skew) {
  local int tile[N], total;
  tile[ID] = ID;
  if (ID == 0) total = GROUP;
  SYNC;
  __atomic_fetch_add(tile + ID + skew, 5, __ATOMIC_RELAXED); // writes `tile`
  int seen = 0;
  while (!__atomic_compare_exchange_n(&total, &seen, seen + ID, true, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {}
  SYNC;
  out[OWN] = tile[OPPOSITE] + total;
}

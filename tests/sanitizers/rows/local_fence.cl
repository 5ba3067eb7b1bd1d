// A fence limited to LDS
#include "row.h"

kernel void k(global int *out, int skew) {
  local T tile[N];
  tile[OPPOSITE] = ID + GROUP;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local");
  out[OWN] = tile[ID + skew]; // reads `tile`
}

// A load to LDS
// element: 4
// processors: gfx1030 gfx942
// stays: `tile`
#include "row.h"

kernel void k(global int *out, int skew) {
  local int tile[N], moved[N];
  out[OWN] = moved[ID] = OWN;
  int first = __builtin_amdgcn_readfirstlane(ID);
  __builtin_amdgcn_load_to_lds(out + OWN, tile + first + skew, 4, 0, 0); // writes `tile`
  __builtin_amdgcn_s_waitcnt(0);
  SYNC;
  out[OWN] = 2 * tile[OPPOSITE] + moved[OPPOSITE];
}

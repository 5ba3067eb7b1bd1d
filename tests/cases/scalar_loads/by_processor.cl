#include "rsrc.h"

#define load3 __builtin_amdgcn_raw_buffer_load_b96
#define load4 __builtin_amdgcn_raw_buffer_load_b128

constant uint table[4] = {10, 11, 12, 13};

kernel void k(global uint4 *out, constant uint *p, uint n, long wide) {
  out[0].xyz = load3(RSRC(p, 12), 0, 0, 0);
  out[1].xyz = load3(RSRC(table, 16), GROUP % 2 * 4, 0, 0);
  out[2] = load4(RSRC(p, n * 4), GROUP * 16, 0, 0);
  out[3] = load4(RSRC(p, n * 16), GROUP * 16, 0, 0);
  out[4].x = LOAD(RSRC(p, wide * 4), 0);
  out[5].x = LOAD(__builtin_amdgcn_make_buffer_rsrc(p, 0, 64, 0x00020000), 4);
}

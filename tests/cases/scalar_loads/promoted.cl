#include "rsrc.h"

constant uint table[8] = {10, 11, 12, 13, 14, 15, 16, 17};

kernel void k(global uint *out, constant uint *p, global const uint *restrict q, constant char *c, uint n) {
  out += 12 * GROUP;
  out[0] = LOAD(RSRC(p, n * 4), GROUP * 4);
  out[1] = LOAD(RSRC(q, n * 4), GROUP * 4);
  out[2] = LOAD(RSRC(table, 8), GROUP * 4);
  __amdcc_buffer const uint *fat = __builtin_amdcc_buffer_pointer(RSRC(p + 1, n * 4));
  out[3] = fat[GROUP];
  // The size is ragged, but the load is in range.
  out[4] = LOAD(RSRC(q, 9), GROUP % 2 * 4);
  out[5] = __builtin_amdgcn_raw_buffer_load_b32(RSRC(q, 16), GROUP % 2 * 4, 8, 0);
  out[6] = LOAD(RSRC(__builtin_assume_aligned(c, 4), n * 4), GROUP * 4);
  // One load gives the next its offset.
  out[7] = LOAD(RSRC(q, 16), 4 * fat[GROUP + 1] - 12);
  vstore2(__builtin_amdgcn_raw_buffer_load_b64(RSRC(p, n * 8), GROUP * 8, 0, 0), 0, out + 8);
  out[10] = LOAD(GROUP ? RSRC(p, 16) : RSRC(q, 16), 12);
  out[11] = LOAD(RSRC(p, 16), 4 * __builtin_amdgcn_readfirstlane(LANE));
}

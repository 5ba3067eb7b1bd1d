#include "short.h"
#define COUNT 16

kernel void loud(global uint *out, global uint4 *wide, ulong at, global long *table, uint row) {
  rsrc r = MAKE(out, 0, COUNT * 4, RAW), records = MAKE(out, 16, 4, RAW);
  const int before = -4;
  int narrow = table[0];
  out[0] = LOAD(r, COUNT * 4, 0, 0); // wrong
  out[1] = LOAD(r, 32, 32, 0); // wrong
  out[2] = LOAD(r, before, 0, 0); // wrong
  out[3] = LOAD(r, 0, -8, 0); // wrong
  wide[0] = __builtin_amdgcn_raw_buffer_load_b128(r, 56, 0, 0); // wrong
  out[4] = LOAD(r, at * 4, 0, 0); // wrong
  out[5] = LOAD(r, narrow, 0, 0); // wrong
  out[6] = LOAD(r, (ulong)row * 4096, 0, 0); // wrong
  local uint tile[256];
  __builtin_amdgcn_struct_ptr_buffer_load_lds(records, tile, 4, 4, 0, 0, 0, 0); // wrong
}

static uint load_if(rsrc r, int offset, bool is_wanted) {
  return LOAD(r, is_wanted ? offset : 0x80000000u, 0, 0);
}

kernel void quiet(global uint *out, ulong at, uint n) {
  rsrc r = MAKE(out, 0, COUNT * 4, RAW);
  size_t i = get_global_id(0);
  out[0] = LOAD(r, 60, 0, 0);
  out[1] = LOAD(r, i < n ? i * 4 : -1, 0, 0);
  out[2] = load_if(r, 0, false);
  out[3] = LOAD(r, i * sizeof(uint), 0, 0);
  out[4] = LOAD(r, (uint)at, 0, 0);
  out[5] = LOAD(r, at & 0xfffc, 0, 0);
  out[6] = LOAD(MAKE(out, 0, 0, RAW), 64, 0, 0);
  out[7] = LOAD(r, 0xfffffff0u, 0, 0);
  for (int k = -1; k < 2; k++)
    out[8] += LOAD(r, k * 4, 0, 0);
}

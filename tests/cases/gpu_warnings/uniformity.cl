#include "short.h"

kernel void loud(global uint *out, global uint *in, global uint *sizes, uint n) {
  size_t i = get_global_id(0);
  if (i >= n)
    return;
  rsrc r = MAKE(in, 0, 64, RAW), other = MAKE(out, 0, 64, RAW);
  out[i] = LOAD(MAKE(in, 0, sizes[i], RAW), 0, 0, 0); // wrong
  out[i] += LOAD(i & 1 ? r : other, 0, 0, 0); // wrong
  out[i] += LOAD(r, 0, i * 4, 0); // wrong
  out[i] += LOAD(r, n, atomic_inc(sizes), 0); // wrong
  int skip = 0;
  if (in[i] > 5)
    skip = 16;
  out[i] += LOAD(r, 0, skip, 0); // wrong
}

kernel void quiet(global uint *out, global uint *in, global uint *starts, uint n) {
  local uint tile[256];
  uint i = get_local_id(0), wave = i / 64;
  rsrc r = MAKE(in + get_group_id(0) * 256, 0, 1024, RAW);
  out[i] = LOAD(r, i * 4, wave * 256, 0) + LOAD(r, 0, starts[get_global_id(0) >> 6], 0);
  out[i] += LOAD(MAKE(in + FIRST(starts[i]), 0, 64, RAW), 0, get_local_id(1), 0);
  __builtin_amdgcn_global_load_lds(in + i, tile + (i & ~63), 4, 0, 0);
  __builtin_amdgcn_global_load_lds(in + i, tile + i - i % 64, 4, 0, 0);
  if (i == 0)
    out[0] = LOAD(r, 0, i * 4, 0);
  for (uint start = starts[i];;) {
    if (start == FIRST(start)) {
      out[i] = LOAD(MAKE(in + start, 0, 64, RAW), 0, 0, 0);
      break;
    }
  }
  uint at = i;
  out[at] = 0;
  at = n;
  out[i] = LOAD(r, 0, at, 0);
}

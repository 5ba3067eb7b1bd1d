#include "short.h"
static void put(rsrc r, uint word) { STORE(word, r, 0, 0, 0); }

kernel void floats(global float *v, global double *d, float x, rsrc any) {
  rsrc r = MAKE(v, 0, 64, RAW);
  uint i = get_local_id(0), word = x; // wrong
  STORE(word, r, 0, 0, 0);
  put(r, x * 2.0f); // wrong
  v[i] = LOAD(r, i * 4, 0, 0); // wrong
  uint bits = LOAD(any, 0, 0, 0);
  v[i] += bits; // wrong
  v[i] = FIRST(v[i]); // wrong
  v[i] = __builtin_amdgcn_ds_bpermute(4, as_int(x)); // wrong
  v[i] = __builtin_amdgcn_permlanex16(x, v[i], 0, 0, false, false); // wrong
  d[i] = FIRST(d[i]); // wrong
  __builtin_amdgcn_raw_ptr_buffer_atomic_add_i32(x, r, 0, 0, 0); // wrong
}

kernel void wide(global ulong *v, global uint *out) {
  uint i = get_local_id(0);
  ulong mask = __builtin_amdgcn_ballot_w64(out[i] != 0);
  v[i] = FIRST(v[i]); // wrong
  out[i] = __builtin_popcount(mask & ~1UL); // wrong
  out[i] = __builtin_amdgcn_mbcnt_lo(mask, 0); // wrong
  out[i] = (mask & 1 << i) != 0; // wrong
  int low = __builtin_amdgcn_readlane(out[i], 1);
  v[i] = ((ulong)out[0] << 32) + (ulong)low; // wrong
  v[i] = FIRST(out[i]); // wrong
}

kernel void quiet(global ulong *v, global uint *counts, global float *f, float x) {
  uint i = get_local_id(0);
  rsrc floats = MAKE(f, 0, 64, RAW), integers = MAKE(counts, 0, 64, RAW);
  STORE(as_uint(x), floats, 0, 0, 0);
  STORE((uint)x, floats, 0, 0, 0);
  f[i] = as_float(LOAD(floats, 0, 0, 0)) + LOAD(integers, 0, 0, 0) + FIRST(i);
  int row = x * 3.0f;
  counts[i] = FIRST(row) + FIRST(get_local_id(0) / 64) + FIRST(get_global_id(0));
  ulong mask = __builtin_amdgcn_ballot_w64(counts[i] != 0);
  counts[i] = __builtin_amdgcn_mbcnt_hi(mask >> 32, __builtin_amdgcn_mbcnt_lo(mask, 0));
  uint low = FIRST(v[i]), high = FIRST(v[i] >> 32);
  v[i] = (ulong)high << 32 | low;
  v[i] = (ulong)FIRST(high) << 32 | (uint)FIRST(low);
  counts[i] = popcount(mask) + (mask != 0);
}

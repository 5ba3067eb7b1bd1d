#include "rsrc.h"

#define load __builtin_amdgcn_raw_buffer_load_b32

kernel void k(global uint *out, constant uint *p, global const uint *q, global uint *restrict r,
              __amdgpu_buffer_rsrc_t given, uint n) {
  __amdgpu_buffer_rsrc_t good = RSRC(p, n * 4);
  out[0] = LOAD(good, LANE * 4);
  out[1] = LOAD(RSRC(p + LANE, n * 4), 0);
  out[2] = load(good, 0, LANE * 4, 0);
  out[3] = LOAD(RSRC(q, n * 4), 0);
  out[4] = LOAD(RSRC(r, n * 4), 0);
  out[5] = *(__amdcc_buffer volatile uint *)__builtin_amdcc_buffer_pointer(good);
  out[6] = __atomic_load_n((__amdcc_buffer uint *)__builtin_amdcc_buffer_pointer(good), __ATOMIC_RELAXED);
  out[7] = load(good, 0, 0, 1);
  out[8] = __builtin_nontemporal_load((__amdcc_buffer uint *)__builtin_amdcc_buffer_pointer(good) + 1);
  out[9] = LOAD(RSRC((constant char *)p + 2, n * 4), 4 * GROUP + 2);
  out[10] = LOAD(good, 4 * GROUP + 2);
  out[11] = load(RSRC(p, 64), 0, 2, 0);
  out[12] = LOAD(given, 0);
  out[13] = LOAD(__builtin_amdgcn_make_buffer_rsrc(p, 4, n * 4, RAW), 0);
  out[14] = LOAD(__builtin_amdgcn_make_buffer_rsrc(p, 0, n * 4, n), 0);
  out[15] = LOAD(RSRC(p, n), 0);
  out[16] = LOAD(RSRC(p, 7), GROUP % 2 * 4);
  out[17] = load(good, 0, 4, 0);
  out[18] = load(RSRC(p, 12), GROUP % 2 * 4, 8, 0);
  out[19] = __builtin_amdgcn_raw_buffer_load_b16(good, 0, 0, 0);
  out[20] = __builtin_amdgcn_struct_ptr_buffer_load_i32(good, 1, 0, 0, 0);
}

kernel void broken_promise(global const uint *restrict p, global uint *out) {
  __builtin_amdgcn_raw_buffer_store_b32(1, RSRC(p, 64), GROUP * 4, 0, 0);
  *out = LOAD(RSRC(p, 64), 0);
}

uint in_a_function(constant uint *p) { return LOAD(RSRC(p, 64), 0); }

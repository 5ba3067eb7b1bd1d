#include "rsrc.h"

static __amdgpu_buffer_rsrc_t words(const void *base, uint count) {
  return RSRC(__builtin_assume_aligned(base, 4), count * 4);
}

kernel void through_generic(global uint *out, global const char *restrict p, uint n) {
  *out = LOAD(words(p + n, n), GROUP * 4);
}

kernel void by_wave(global uint *out, constant uint *p, uint n) {
  out[LANE] = LOAD(RSRC(p, n * 4), get_sub_group_id() * 4);
}

kernel void changing(global uint *out, global const volatile uint *restrict p) {
  *out = LOAD(RSRC(p, 64), 0);
}

#include "short.h"
#define PITCH 16384

kernel void loud(global rsrc *out, global uint *in, constant uint *table, int rows, int pitch) {
  local uint tile[64];
  uint own[4];
  int bytes = rows * pitch;
  void *flat = tile + 4;
  out[0] = MAKE(in, PITCH, 8, RAW); // wrong
  out[1] = MAKE(in, 5000 * sizeof *in, 8, RAW); // wrong
  out[2] = MAKE(in, 0, 5UL << 30, RAW); // wrong
  out[3] = MAKE(in, 0, rows * pitch * sizeof *in, RAW); // wrong
  out[4] = MAKE(in, 0, bytes, RAW); // wrong
  out[5] = MAKE(in, 0, rows * sizeof(in), RAW); // wrong
  out[6] = MAKE(flat, 0, 64, RAW); // wrong
  out[7] = MAKE(own, 0, 16, RAW); // wrong
  rsrc fixed = MAKE((constant void *)table, 0, 64, RAW);
  __builtin_amdgcn_raw_ptr_buffer_atomic_add_i32(1, fixed, 0, 0, 0); // wrong
  in[0] = __builtin_amdgcn_ubfe(in[1], 0, 32); // wrong
  __builtin_amdgcn_s_setprio(7); // wrong
  __builtin_amdgcn_s_sleep(1000); // wrong
}

constant uint primes[4] = {2, 3, 5, 7};

kernel void quiet(global rsrc *out, global uint *in, global uint *global *list, int n, uchar a, ushort b) {
  out[0] = MAKE(in, 16383, 8, RAW);
  out[1] = MAKE(in, 1 << 14 | 512, 8, RAW);
  out[2] = MAKE(in, 0x4200, 8, RAW);
  out[3] = MAKE(in, 0, -1, RAW);
  out[4] = MAKE(in, 0, 0xffffffffu, RAW);
  out[5] = MAKE(in, 0, n * 4, RAW);
  out[6] = MAKE(in, 0, (long)n * n * 4, RAW);
  out[7] = MAKE(in, 0, a * b, RAW);
  out[8] = MAKE(in, 0, n * sizeof *in, RAW);
  out[9] = MAKE(list, 0, n * sizeof list[0], RAW);
  in[0] = LOAD(MAKE((constant void *)primes, 0, sizeof primes, RAW), 12, 0, 0);
}

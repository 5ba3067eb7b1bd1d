#include "short.h"
#define GFX9_WORD 0x00020000
#define FORMAT (4 << 15)
constant int table_word = 0x00027000;

kernel void loud(global rsrc *out, global uint *in, uint n) {
  const int named = 0x00020000;
  int once;
  once = 0;
  out[0] = MAKE(in, 0, n, GFX9_WORD); // wrong
  out[1] = MAKE(in, 0, n, named); // wrong
  out[2] = MAKE(in, 0, n, once); // wrong
  out[3] = MAKE(in, 0, n, table_word); // wrong
  out[4] = MAKE(in, 0, n, FORMAT); // wrong
  out[5] = MAKE(in, 0, n, 0x11004000); // wrong
  out[6] = MAKE(in, 0, n, 0x31004000 | 1 << 26); // wrong
  out[7] = MAKE(in, 0, n, 0x71004000); // wrong
  out[8] = MAKE(in, 16, n, 0x10000000); // wrong
  out[9] = MAKE(in, 0, 0x31004000, n * 4); // wrong
  out[10] = MAKE(in, 0, RAW, 1024); // wrong
  out[11] = MAKE(in, 0, GFX9_WORD, n); // wrong
}

extern constant int isa_version;
enum { FAMILY = 11 };
static int word_of(int family) {
  switch (family) {
  case 9: return 0x00020000;
  case 10: return 0x31014000;
  default: return 0x31004000;
  }
}
static rsrc unused(global void *p) { return MAKE(p, 0, 64, 0); }

kernel void quiet(global rsrc *out, global const uint *in, uint n, int flags, short stride) {
  global void *base = (global void *)in;
  out[0] = MAKE(base, 0, n, flags);
  out[1] = MAKE(base, 0, 0, 0);
  out[2] = MAKE(base, 0, n, 0x21027000);
  out[3] = MAKE(base, 16, n, 0x00020000);
  out[4] = MAKE(base, stride, n, 0x00020000);
  out[5] = MAKE(base, 0, n, word_of(FAMILY));
  out[6] = MAKE(base, 0, 0x20000, RAW);
  out[7] = MAKE(base, 0, 128 * 1024, flags);
  int word = 0x00020000;
  if (__builtin_amdgcn_wavefrontsize() == 32)
    word = 0x31004000;
  out[8] = MAKE(base, 0, n, word);
  if (FAMILY == 9)
    out[9] = MAKE(base, 0, n, 0x00020000);
  if (isa_version < 10000)
    out[10] = MAKE(base, 0, n, 0x00020000);
  int later = 0;
  for (uint i = 0; i < n; i++)
    later = 0x31004000;
  out[11] = MAKE(base, 0, n, later);
}

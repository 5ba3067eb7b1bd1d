#include "short.h"
kernel void words(global rsrc *out, global uint *in, uint n) {
  out[0] = MAKE(in, 0, n, 0x00027000);
  out[1] = MAKE(in, 0, n, 0x30016fac);
  out[2] = MAKE(in, 0, n, 0x31027000);
  out[3] = MAKE(in, 0, -1, RAW);
  out[4] = MAKE(in, 0, 1L << 40, RAW);
}

kernel void policies(global uint *out, rsrc r) {
  out[0] = LOAD(r, 0, 0, 1 | 2);
  out[1] = LOAD(r, 0, 0, 4);
  out[2] = LOAD(r, 0, 0, 16 | 1);
  out[3] = LOAD(r, 0, 0, 0x300);
  out[4] = LOAD(r, 0, 0, 1 << 31);
}

#ifndef __gfx1250__
kernel void waits(void) {
  __builtin_amdgcn_s_waitcnt(0);
  __builtin_amdgcn_s_waitcnt(0xc07f);
  __builtin_amdgcn_s_waitcnt(0x0f70);
  __builtin_amdgcn_s_waitcnt(0xfc07);
}
#endif

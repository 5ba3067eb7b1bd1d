#include "rsrc.h"

// Lanes leave in different rounds. After the loop, one descriptor would not serve them all.
kernel void k(global uint *out, constant uint *p) {
  uint last, i = 0;
  do {
    last = LOAD(RSRC(p + i, 64), 0);
    out[i] = 1;
  } while (++i < LANE);
  out[99 + LANE] = last;
}

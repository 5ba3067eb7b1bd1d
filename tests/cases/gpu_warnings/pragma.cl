#include "short.h"
static rsrc make(global void *base, int flags) { return MAKE(base, 0, 64, flags); }

kernel void k(global rsrc *out) {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdescriptor-flags"
  out[0] = make(out, 0);
#pragma clang diagnostic pop
  out[1] = make(out, 0); // wrong
}

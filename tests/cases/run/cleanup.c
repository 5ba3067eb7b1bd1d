#include "expect.h"

static long order;
static void note(int *digit) { order = order * 10 + *digit; *digit = 0; }
static long taken(void) { long all = order; order = 0; return all; }
#define NOTED __attribute__((cleanup(note))) int

CALLED int leave(int early) {
  NOTED a = 1;
  { NOTED b = 2; if (early) return a + b; }
  NOTED c = 3;
  return c;
}

TEST {
  EXPECT(leave(one) == 3 && taken() == 21 && leave(0) == 3 && taken() == 231);

  for (NOTED i = 1; ; i++) {
    NOTED inner = 4 + i;
    if (i == one) continue;
    break;
  }
  EXPECT(taken() == 562);

  int rounds = 0;
  {
    NOTED outer = 1;
  again:;
    NOTED each = 2 + rounds;
    if (++rounds < 2) goto again;
    { NOTED last = 7; goto inside; }
  inside:
    goto outside;
  }
outside:
  EXPECT(taken() == 2731);
  EXPECT(({ NOTED value = 8; value; }) == 8 && taken() == 8);
}

#include "expect.h"

#ifdef __STDC_VERSION__
#error
#endif

static count = 3;

TEST {
  int inline = 1, restrict = 2;
  EXPECT(later(count) == 4 * one);
  EXPECT(inline + restrict == 3);
}

later(n) int n; { return n + 1; }

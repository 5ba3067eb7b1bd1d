#include "check.h"

static int classify(int n) {
  int result = 0;
  switch (n) {
    int bypassed;
  case -5 ... -1: result += 1;
  case 0: bypassed = 2; return result + bypassed;
  default: result = 4; break;
  case 100 ... 100000: result = 8;
  }
  return result;
}

static int duff(int n) {
  int steps = 0;
  switch (n % 2) {
    do {
  case 0: steps++;
  case 1: steps++;
    } while ((n -= 2) > 0);
  }
  return steps;
}

static int into_dead_code(int n) {
  if (n) goto inside;
  if (0) {
    int kept[2];
  inside:
    kept[1] = 7;
    return kept[1];
  }
  return 1;
}

static int leaves_expression(int n) { return 1 + ({ if (n) return 10; 2; }); }

struct Count { int n; };

static int loops_in_expression(int n) {
  return ({ struct Count c = {0}; again: if (++c.n < n) goto again; c; }).n;
}

int test(void) {
  CHECK(classify(-3) == 3 && classify(0) == 2 && classify(99) == 4);
  CHECK(classify(100) == 8 && classify(100000) == 8 && classify(100001) == 4);
  CHECK(duff(3) == 3 && duff(4) == 4);
  CHECK(into_dead_code(1) == 7 && into_dead_code(0) == 1);
  CHECK(leaves_expression(1) == 10 && leaves_expression(0) == 3);
  CHECK(loops_in_expression(3) == 3);
  int odd = 0, calls = 0;
  for (int i = 0;; i++) {
    if (i == 6) break;
    switch (i % 2) { case 0: continue; }
    odd += i;
  }
  CHECK(odd == 9);
  CHECK((calls++ && calls++) == 0 && (calls++ || calls++) == 1 && calls == 2);
  CHECK((calls++ ?: 9) == 2 && calls == 3);
  return 42;
}

#include "check.h"

struct Mixed { int a : 3; unsigned b : 9; char c; long d : 40; _Bool e : 1; int : 0; unsigned f : 32; };
struct __attribute__((packed)) Straddling { char a : 3; long b : 63; long c : 63; unsigned d : 7; };
union Overlaid { unsigned low : 4; int wide : 20; };

int test(void) {
  struct Mixed m = {0};
  CHECK((m.a = 7) == -1);
  CHECK((m.b = 513) == 1);
  m.c = 9, m.d = -3, m.e = 2, m.f = -1;
  CHECK(m.a == -1 && m.b == 1 && m.c == 9 && m.d == -3 && m.e == 1 && m.f == 0xffffffff);
  m.a = 3;
  CHECK(m.a++ == 3 && m.a == -4 && (m.b -= 2) == 511);
  struct Straddling s = {0};
  s.b = -2, s.c = 1L << 61, s.d = 127;
  CHECK(s.a == 0 && s.b == -2 && s.c == 1L << 61 && s.d == 127);
  union Overlaid u = {.wide = -16};
  u.low = 5;
  CHECK(u.wide == -11);
  return 42;
}

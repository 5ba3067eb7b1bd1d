#include "check.h"

int test(void) {
  int minus = -7, two = 2;
  unsigned big = 0xfffffff9;
  CHECK(minus / two == -3 && minus % two == -1 && minus >> 1 == -4);
  CHECK(big / two == 0x7ffffffc && big >> 31 == 1 && !(minus < big) && minus < two);
  signed char c = 127;
  CHECK(++c == -128 && (c >>= 1) == -64 && (c *= 0.5) == -32);
  _Bool b = 0.25;
  CHECK(b++ == 1 && b == 1 && --b == 0 && --b == 1);
  float nan = __builtin_nanf(""), zero = 0;
  CHECK(nan != nan && !(nan >= nan) && nan && !-zero && 1 / -zero < 0);
  CHECK((double)big == 4294967289.0 && (unsigned)(zero + 3e9f) == 3000000000u);
  _Float16 h = 2049;
  __bf16 brain = 257;
  CHECK(h == 2048 && brain == 256 && (_Float16)brain == 256);
  __int128 wide = (__int128)minus * ((__int128)1 << 80);
  CHECK(wide / minus >> 80 == 1);
  int items[4] = {1, 2, 3, 4}, *p = items + 3, i = 0;
  unsigned back = 2;
  CHECK(*(p - back) == 2 && p[-3] == 1 && items - p == -3 && *--p == 3);
  items[i++] += 10;
  CHECK(i == 1 && items[0] == 11);
  return 42;
}

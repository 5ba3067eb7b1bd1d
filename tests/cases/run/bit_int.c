#include "expect.h"

typedef unsigned _BitInt(3) u3;
typedef _BitInt(7) i7;
typedef unsigned _BitInt(100) u100;
struct one { i7 a; };
struct mixed { _BitInt(24) a; _BitInt(65) b; _BitInt(17) c : 3; } fixed = {-1, -2, -3};

static_assert(sizeof(i7) == 1 && sizeof(_BitInt(17)) == 4 && sizeof(u100) == 16 && alignof(u100) == 8);
static_assert(IS(3wb, _BitInt(3)) && IS(0wb, _BitInt(2)) && IS(7uwb, u3));
static_assert(IS(+(i7)1, i7) && IS((i7)1 + (u3)1, i7) && IS((i7)1 + 'a', int));
static_assert(IS((_BitInt(32))1 + 1, int) && IS((unsigned _BitInt(32))1 + 1, unsigned));
static_assert(IS((_BitInt(33))1 + 1u, _BitInt(33)) && (u3)7 + (u3)2 == 1);

CALLED i7 negated(i7 x) { return -x; }
CALLED struct one bumped(struct one x) { x.a++; return x; }
CALLED u100 squared(u100 x) { return x * x; }

TEST {
  u3 small = 7 * one;
  unsigned _BitInt(1) bit = 2 * one;
  union { i7 narrow; signed char byte; } both = {-one};
  EXPECT(small + (u3)2 == 1 && small + 2 == 9 && ++small == 0 && --small == 7);
  EXPECT(bit == 0 && ++bit == 1 && ++bit == 0);
  EXPECT((i7)(100 * one) == -28 && negated(5) == -5 && bumped((struct one){-9}).a == -8);
  EXPECT(both.byte == -1);
  EXPECT((i7)-50 / (i7)(7 * one) == -7 && (i7)-50 % (i7)(7 * one) == -1 && (i7)-64 >> one == -32);
  EXPECT(squared(((u100)one << 60) + 1) == ((u100)1 << 61) + 1);
  EXPECT((u100)-one == 0xfffffffffffffffffffffffffuwb && (u100)-one / 0x100000000uwb == 0xfffffffffffffffffuwb);
  EXPECT(fixed.a == -1 && fixed.b == -2 && fixed.c == -3);
  EXPECT((float)(i7)-one == -1 && (u3)(5.5f * one) == 5 && (bool)(u3)(8 * one) == false);
  EXPECT(__builtin_add_overflow(small, one, &small) && small == 0);
  EXPECT(__builtin_popcountg((u100)-one) == 100 && __builtin_clzg((u3)one) == 2);
  switch (negated(one)) { case -1: small = 1; break; default: small = 2; }
  EXPECT(small == 1);
}

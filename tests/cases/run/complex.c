#include "expect.h"

typedef _Complex float cf;
typedef _Complex double cd;
#define INF __builtin_inf()
#define NAN __builtin_nan("")

cf table[] = {1, 2.0fi, {3, 4}, (1 + 2.0fi) * (3 + 4.0fi), (-5 + 10.0fi) / (3 + 4.0fi)};
struct { char tag; cd z; } tagged = {1, 2};
_Static_assert(sizeof(cf) == 8 && _Alignof(cf) == 4 && sizeof(_Complex) == 16, "");
_Static_assert(IS(1.0fi + 1.0, cd) && IS(1i * 1.0f, cf) && IS(1 ? 1 : 1.0fi, cf), "");

CALLED cf times(cf a, cf b) { return a * b; }
CALLED cd over(cd a, cd b) { return a / b; }
CALLED cd made(double real, double imaginary) { return __builtin_complex(real, imaginary); }

TEST {
  cf z = one + 2.0fi, w = {3, 4};
  EXPECT(z + w == 4 + 6.0fi && z - w == -2 - 2.0fi && 1 - z == -2.0fi && z != w && z != 1);
  EXPECT(times(z, w) == -5 + 10.0fi && z * 2 == 2 + 4.0fi && z / 2 == 0.5f + 1.0fi);
  EXPECT(over(-5 + 10.0i, w) == z && 25 / w == ~w && -z == -1 - 2.0i);
  EXPECT(table[0] == 1 && table[1] == 2.0i && table[2] == w && table[3] == z * w && table[4] == z);
  EXPECT((int)w == 3 && (_Bool)(z - 1) && !(z - z) && (z ? 1 : 0) && tagged.z == 2);
  EXPECT(__builtin_crealf(w) == 3 && __builtin_cimag(w) == 4 && __builtin_conj(w) == 3 - 4.0i);

  cf *next = table;
  *next++ *= z;
  EXPECT(next == table + 1 && table[0] == z);
  EXPECT(z++ == 1 + 2.0fi && z == 2 + 2.0fi && (z *= z) == 8.0fi);
  __real__ z = 5, *&__imag__ z += 1;
  float real = 2;
  real *= z;
  z += real * real;
  EXPECT(z == 105 + 9.0fi && real == 10 && __imag__ real == 0);

  _Complex int gauss = 7 * one + 1i;
  _Complex _Float16 half = 300 * one + 400.0fi;
  EXPECT(gauss * gauss == 48 + 14i && gauss / (2 + 1i) == 3 - 1i && half / half == 1);

  // The squares of these parts are out of range.
  EXPECT(over(made(0x1p1000, 0x1p1000), made(0x1p999, 0x1p999)) == 2);
  EXPECT(over(made(0x1p-1060, 0), made(0, 0x1p-1000)) == -0x1p-60i);
  EXPECT(w * 0x1p100f / (w * 0x1p-20f) == 0x1p120f && w / (w * 0x1p-100f) == 0x1p100f);

  // C17 G.5.1: a number with an infinite part is infinite, even if the other is NaN.
  EXPECT(times(made(INF, NAN), w) == made(INF, INF) && times(made(NAN, -INF), w) == made(INF, -INF));
  EXPECT(over(w, 0) == made(INF, INF) && over(w, made(INF, NAN)) == 0);
  EXPECT(over(made(INF, NAN), w) == made(INF, -INF));
  EXPECT(__builtin_isnan(__real__ over(0, 0)) && __builtin_isnan(__real__ times(made(NAN, 1), w)));
  EXPECT(made(INF, 1) * 2 == made(INF, 2));
}

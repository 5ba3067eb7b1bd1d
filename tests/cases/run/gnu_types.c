#include "expect.h"

typedef union { int *whole; const float *real; } either __attribute__((transparent_union));
enum __attribute__((aligned(16))) spaced { spaced };
enum small { small = 200 } __attribute__((mode(QI)));
typedef float wide __attribute__((mode(DF)));
int listed[] = (int[]){1, 2, 3}, other;
int (__cdecl *_Nullable unset)(void);
enum { apart = &other != listed };

CALLED int first_word(either given) { return given.whole ? *given.whole : -1; }

TEST {
  float real = one;
  EXPECT(first_word(&one) == 1 && first_word(&real) == 0x3f800000 && first_word(0) == -1);
  EXPECT(_Alignof(enum spaced) == 16 && sizeof(enum spaced) == 4 && sizeof(enum small) == 1);
  EXPECT(IS((wide)1, double) && sizeof listed == 12 && listed[one] == 2 && !unset && apart);
  EXPECT(__imag__ 4.0if16 == 4);
}

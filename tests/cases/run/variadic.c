#include "expect.h"
#include <stdarg.h>

typedef float float3 __attribute__((ext_vector_type(3)));
struct tiny { char a, b, c; };
struct large { double x[20]; char last; };

CALLED long sum_of(int count, va_list list) {
  long sum = 0;
  while (count--) sum += va_arg(list, int);
  return sum;
}

CALLED long twice(int count, ...) {
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  long sum = sum_of(count, list) + sum_of(count, copy);
  va_end(copy);
  va_end(list);
  return sum;
}

CALLED double mixed(const char *kinds, ...) {
  va_list list;
  va_start(list, kinds);
  double sum = 0;
  for (; *kinds; kinds++) switch (*kinds) {
    case 'd': sum += va_arg(list, double); break;
    case 'l': sum += va_arg(list, long); break;
    case 'p': sum += *va_arg(list, int *); break;
    case 'v': sum += va_arg(list, float3).z; break;
    case 't': sum += va_arg(list, struct tiny).c; break;
    case 'L': sum += va_arg(list, struct large).last; break;
    case 'z': sum += __imag__ va_arg(list, _Complex double); break;
    case 'b': sum += va_arg(list, _BitInt(7)); break;
    case 'B': sum += va_arg(list, _BitInt(70)) >> 65; break;
  }
  va_end(list);
  return sum;
}

TEST {
  long (*pointer)(int, ...) = twice;
  EXPECT(twice(0) == 0 && twice(3, one, (char)-2, (short)30) == 58);
  EXPECT(pointer(2, one, one) == 4);
  EXPECT(mixed("dlp", 0.5f, 1L << 40, &one) == 0x1p40 + 1.5);
  EXPECT(mixed("tvLd", (struct tiny){1, 2, 3}, (float3){4, 5, 6}, (struct large){.last = 7}, .5) == 16.5);
  EXPECT(mixed("bzB", (_BitInt(7))-one, 1 + 8.0i, (_BitInt(70))3 << 65) == 10);
}

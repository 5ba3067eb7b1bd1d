#include <stdarg.h>

struct Triple { int a, b, c; };

int sum(int first, ...) {
  va_list list, again;
  va_start(list, first);
  first += va_arg(list, int);
  va_copy(again, list);
  first += va_arg(list, double);
  first += va_arg(list, struct Triple).c;
  first += va_arg(again, double);
  va_end(again);
  va_end(list);
  return first;
}

int test(void) { return sum(1, (char)2, 4.0f, (struct Triple){0, 0, 31}); }

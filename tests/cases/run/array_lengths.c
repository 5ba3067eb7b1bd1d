#define GLOBAL __attribute__((address_space(1)))

static int second_row(int n, ...) {
  __builtin_va_list rest;
  __builtin_va_start(rest, n);
  return __builtin_va_arg(rest, int (*)[n])[1][0];
}

__attribute__((amdgpu_kernel)) void k(GLOBAL int *out, int n) {
  int data[8] = {0, 10, 20, 30, 40, 50, 60, 70}, i = 0;
  int (*rows)[n] = (void *)data;

  // An operand of variable length is evaluated.
  out[0] = sizeof *(int (*)[n + 1])data;
  out[1] = sizeof *rows++;
  out[2] = **rows;
  __typeof__(*(char (*)[n + 2])data) bytes;
  out[3] = sizeof bytes;
  out[4] = second_row(n, (int (*)[n])data);

  // No other is.
  _Static_assert(_Alignof(int[i++ + 1]) == 4 && sizeof(int (*)[i++ + 1]) == 8, "");
  _Static_assert(__builtin_types_compatible_p(int[i++ + 1], int[2]), "");
  _Static_assert(_Generic(0, int: 1, default: sizeof(int[i++ + 1])), "");
  int untouched = i;
  out[5] = untouched + 100;

  // The inner declaration leaves the outer length alone.
  int (*nested[n])[(int)({ int two = 2; two; })];
  out[6] = sizeof nested + sizeof *nested[0];
  out[7] = sizeof(int[(long)({ int three = 3; three; })][n]);
}

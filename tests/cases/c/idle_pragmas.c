#pragma STDC FENV_ROUND FE_UPWARD
#pragma STDC FENV_ACCESS ON
#pragma float_control(precise, on)

void clear(int *p, int n) {
#pragma clang loop vectorize_width(fixed) interleave_count(2)
  for (int i = 0; i < n; i++) p[i] = 0;
  __asm__("" : : "%v"(n), "v"(*p));
}

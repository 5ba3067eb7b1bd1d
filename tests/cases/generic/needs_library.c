static double unused(double x) { return __builtin_log(x); }
double f(double x, float y) {
  if (0) return __builtin_cos(x);
  return __builtin_exp(x) + __builtin_expf(y) + __builtin_elementwise_tan(y);
}

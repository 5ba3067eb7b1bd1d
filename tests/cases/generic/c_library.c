void *memcpy(void *, const void *, unsigned long);
float fabsf(float), sqrtf(float), fmaf(float, float, float), canonicalizef(float);
double exp(double);
static float floorf(float x) { return x; }

float f(float x, int *to, const int *from) {
  memcpy(to, from, 8);
  x = fmaf(fabsf(x), sqrtf(x), x);
  return canonicalizef(floorf(exp(x)));
}

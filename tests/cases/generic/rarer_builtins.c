typedef int int3 __attribute__((ext_vector_type(3)));
_Static_assert(__builtin_vectorelements(int3) == 3, "");
_Static_assert(__builtin_issignaling(__builtin_nans("")) && !__builtin_issignaling(__builtin_nan("")), "");
_Static_assert(_Generic(__builtin_huge_vall(), long double: 1), "");

float plain = __builtin_nansf(""), carrying = -__builtin_nansf("3");
_Float16 narrow = __builtin_nansf16("");
double wide = __builtin_nans("1");

long sized(long *p) { return __sync_fetch_and_add_8(p, 1); }
int *hip(int **p, float *f) {
  __hip_atomic_store(f, 1, __ATOMIC_RELAXED, 1);
  __hip_atomic_exchange(f, 1, __ATOMIC_ACQUIRE, 3);
  return __hip_atomic_fetch_add(p, 1, __ATOMIC_RELAXED, 4);
}
int3 any(int3 *p) { return __builtin_nondeterministic_value(*p); }
float external(float x, int *quotient) {
  return __builtin_cbrtf(x) + __builtin_remquof(x, 2, quotient);
}
float cbrtf(float x) { return x; }
void print(int x) { __builtin_printf("%d\n", x); }

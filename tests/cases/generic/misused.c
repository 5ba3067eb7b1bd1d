typedef float float2 __attribute__((ext_vector_type(2)));
typedef __attribute__((address_space(4))) int constant_int;
void f(int i, unsigned u, float x, double d, float2 v, const int *fixed, constant_int *table) {
  __builtin_elementwise_abs(u);
  __builtin_elementwise_max(x, d);
  __builtin_elementwise_sqrt(i);
  __builtin_elementwise_ldexp(v, i);
  __builtin_elementwise_fma(x, x);
  __builtin_reduce_add(v);
  __builtin_clzg(i);
  __builtin_clzg(u, 1L);
  __builtin_isnan(i);
  __builtin_isfpclass(x, i);
  __builtin_isless(i, u);
  __builtin_add_overflow(i, x, &i);
  __builtin_add_overflow(i, i, fixed);
  __builtin_nontemporal_load(i);
  __builtin_prefetch(&i, 2);
  __builtin_memcpy_inline(&i, &u, u);
  __builtin_expect_with_probability(i, 1, 1.5);
  __builtin_shufflevector(v, v);
}

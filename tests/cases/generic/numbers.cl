#pragma OPENCL EXTENSION cl_khr_fp16 : enable
void lanes(global float4 *f, global short2 *s, global uint *u, global half *h, long4 exponent) {
  f[0] = __builtin_elementwise_fma(f[1], f[2], __builtin_elementwise_maximum(f[3], f[4]));
  f[1] = __builtin_elementwise_ldexp(f[1], exponent);
  s[0] = __builtin_elementwise_add_sat(s[1], __builtin_elementwise_abs(s[2]));
  u[0] = __builtin_elementwise_max(u[1], u[2]) + __builtin_reduce_min(s[3]);
  u[1] = __builtin_clzg(u[1], 32) + __builtin_rotateleft32(u[2], u[3]);
  h[0] = __builtin_exp2f16(__builtin_fmodf16(h[1], h[2]));
  s[1] = __builtin_isfpclass((half2)h[3], 3);
  s[2] = __builtin_shufflevector(s[3], s[4]);
}

int classes(float x, double y, private int *exponent) {
  int nan = __builtin_isnan(x), order = __builtin_islessgreater(x, y), sign = __builtin_signbit(y);
  return nan + order + sign + __builtin_frexpf(x, exponent) + __builtin_nansf("");
}

bool overflows(int i, uint u, private uchar *narrow, private uint *carry) {
  bool mixed = __builtin_mul_overflow(i, u, narrow);
  return mixed | __builtin_uadd_overflow(u, u, carry) | __builtin_subc(u, u, 1, carry);
}

void memory(global float *to, constant float *from, uint size) {
  __builtin_nontemporal_store(__builtin_nontemporal_load(from), to);
  __builtin_memcpy_inline(to, from, 8);
  __builtin_prefetch(to);
  private char *room = __builtin_alloca(size);
  *room = __builtin_readcyclecounter();
}

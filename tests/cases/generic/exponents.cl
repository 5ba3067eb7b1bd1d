kernel void k(global const float *in, global int *exponents, global float *out) {
  for (int i = 0; i < 5; i++) {
    exponents[i] = __builtin_ilogbf(in[i]);
    out[i] = __builtin_logbf(in[i]);
  }
  exponents[5] = __builtin_ilogb(in[0] * 0x1p-1060);
  out[5] = __builtin_modff(in[0], out + 6);
  out[7] = __builtin_scalbnf(in[0], 2);
  out[8] = __builtin_scalblnf(in[0], 1L << 32);
  out[9] = __builtin_fdimf(in[1], in[0]);
  out[10] = __builtin_fdimf(in[0], in[1]);
  __builtin_sincosf(in[2], out + 11, out + 12);
}

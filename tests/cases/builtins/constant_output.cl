kernel void scale(global float *out, float a, float b, constant bool *flag) {
  *out = __builtin_amdgcn_div_scalef(a, b, true, flag);
}

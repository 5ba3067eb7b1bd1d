kernel void tiny(global uint *out, float least_normal, float subnormal) {
  out[0] = as_uint(-least_normal * 0.5f);
  out[1] = as_uint(fma(subnormal, 0x1p30f, 0.0f));
  out[2] = subnormal > 0.0f;
  out[3] = as_uint(-subnormal);
}

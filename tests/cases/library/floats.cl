kernel void edges(global float *out) {
  float whole;
  *out++ = round(-2.5f);
  *out++ = rint(2.5f);
  *out++ = ceil(-0.5f);
  *out++ = fmin(NAN, 1.0f);
  *out++ = fma(0x1.001p0f, 0x1.001p0f, -0x1.002p0f) * 0x1p24f;
  vstore2(ldexp((float2)(1, 3), -1), 0, out), out += 2;
  *out++ = fdim(1.0f, NAN);
  *out++ = fdim(1.0f, 2.0f);
  *out++ = maxmag(-3.0f, 2.0f);
  *out++ = minmag(2.0f, -2.0f);
  *out++ = nan(0u);
  *out++ = (1 - fract(-0x1p-40f, &whole)) * 0x1p24f;
  *out++ = whole;
  *out++ = fract(-INFINITY, &whole);
  *out++ = modf(-2.0f, &whole);
  vstore4(sign((float4)(NAN, -0.0f, -7, 0x1p-140f)), 0, out), out += 4;
  *out++ = clamp(NAN, 1.0f, 2.0f);
  vstore2(step(1.0f, (float2)(0.5f, 1)), 0, out), out += 2;
  vstore3(smoothstep(1.0f, 3.0f, (float3)(0, 2, 4)), 0, out), out += 3;
  *out++ = mix(1.0f, 5.0f, 0.25f);
  *out++ = dot((float3)(1, 2, 3), (float3)(4, 5, 6));
  vstore4(cross((float4)(1, 2, 3, 9), (float4)(4, 5, 6, 9)), 0, out), out += 4;
  vstore2(fast_normalize((float2)(0)), 0, out), out += 2;
}

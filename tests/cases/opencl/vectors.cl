void vectors(float4 f, int4 i, uint4 u, uchar4 c, float3 three, long4 l) {
  f = f * 2.0;
  c = c + 1;
  i = i + u;
  f = i;
  f = (float4)i;
  f = (float4)(1, 2);
  f = (float4)(i.xy, 1, 2);
  i = 1 << i;
  f++;
  if (i) return;
  f = l ? f : f;
  f = f.x ? f : f;
  three.w = 1;
  f.xx = 1;
  f.x = f.xyzwx.x;
  f.x = f.xq;
  float *lane = &f.x;
  i = as_int4(c);
  i = __builtin_convertvector(three, int4);
}

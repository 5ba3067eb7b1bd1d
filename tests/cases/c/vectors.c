typedef float float4 __attribute__((ext_vector_type(4)));
typedef int int4 __attribute__((ext_vector_type(4)));
typedef float gnu_float4 __attribute__((vector_size(16)));
void mix(float4 f, int4 i, gnu_float4 g, double d) {
  g = f;
  g = i;
  f = (float4)i * d;
  g = g * 2.0;
  f = i;
  g = g * d;
  g = 1.0f;
  i = i * 2.0f;
  d = g.x;
}

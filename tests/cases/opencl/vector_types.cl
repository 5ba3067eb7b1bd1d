// The types that OpenCL C gives to vector expressions, so the file has no diagnostic.
#define IS(expression, type) _Static_assert(_Generic((expression), type: 1, default: 0), #expression)
void types(float4 f, uchar4 c, double2 d, float3 three, int4 i, float16 wide) {
  IS(f < f, int4);
  IS(c == c, char4);
  IS(!d, long2);
  IS(f && 1, int4);
  IS(-c, uchar4);
  IS(c << i, uchar4);
  IS(f * 2, float4);
  IS(i ? 1.0f : 2, float4);
  IS(three.hi, float2);
  IS(wide.even.s07, float2);
  IS(f[1], float);
  IS((float4)(f.xy, 1, 2).wzy, float3);
  IS(as_int4(three), int4);
  _Static_assert(vec_step(three) == 4 && sizeof three == 16, "three lanes take the room of four");
  _Static_assert((1 << 33) == 2, "a shift count is taken modulo the width");
}

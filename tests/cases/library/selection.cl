kernel void edges(global int *out) {
  *out++ = isnotequal(NAN, NAN);
  *out++ = islessgreater(NAN, 1.0f);
  vstore4(isnormal((float4)(FLT_MIN, 0x1p-127f, INFINITY, 0)), 0, out), out += 4;
  *out++ = signbit(-0.0);
  *out++ = any((char3)(1, 0, -128));
  *out++ = all((long2)(-1, 1));
  *out++ = select(3, 4, 1);
  vstore2(select((int2)(3), (int2)(4), (uint2)(1, 0x80000000)), 0, out), out += 2;
  *out++ = bitselect(2.0f, -4.0f, -0.0f);
  vstore4(shuffle((int2)(5, 6), (uint4)(3, 2, 1, 256)), 0, out), out += 4;
  vstore2(shuffle2((int2)(5, 6), (int2)(7, 8), (uint2)(7, 4)), 0, out), out += 2;
}

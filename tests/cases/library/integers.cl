kernel void edges(global long *out) {
  *out++ = abs(INT_MIN);
  *out++ = abs_diff((char)-128, (char)127);
  *out++ = add_sat(INT_MAX, 1);
  *out++ = sub_sat(1u, 2u);
  *out++ = hadd(INT_MAX, INT_MAX);
  *out++ = hadd(-1, -2);
  *out++ = rhadd(UINT_MAX, 0u);
  *out++ = clz((uchar)0);
  *out++ = ctz(0L);
  *out++ = popcount((short)-1);
  *out++ = rotate((uchar)0x81, (uchar)9);
  *out++ = rotate(1, -1);
  *out++ = mul_hi(LONG_MIN, 2L);
  *out++ = mul_hi(ULONG_MAX, 2UL);
  *out++ = mad_hi(UINT_MAX, UINT_MAX, 3u);
  *out++ = mad_sat(LONG_MAX, 2L, LONG_MIN);
  *out++ = mad_sat(LONG_MIN, 2L, 0L);
  *out++ = mad_sat((uchar)255, (uchar)255, (uchar)255);
  *out++ = mad24(-0x800000, 2, 1);
  *out++ = upsample((char)-1, (uchar)0x80);
  vstore2(convert_long2(clamp((uint2)(0, UINT_MAX), 1u, 7u)), 0, out), out += 2;
}

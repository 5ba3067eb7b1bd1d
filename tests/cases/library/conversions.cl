#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void to_integer(global long *out) {
  *out++ = convert_uchar_sat(-1);
  *out++ = convert_char_sat(200u);
  *out++ = convert_ulong_sat((char)-1);
  *out++ = convert_int_sat(UINT_MAX);
  *out++ = convert_short_sat(LONG_MIN);
  *out++ = convert_char(0x180);
  *out++ = convert_int(-2.7f);
  *out++ = convert_int_rte(2.5f);
  *out++ = convert_int_rtp(-2.5);
  *out++ = convert_int_rtn(-2.5h);
  *out++ = convert_int_sat(NAN);
  *out++ = convert_int_sat(0x1p31f);
  *out++ = convert_long_sat(-INFINITY);
  *out++ = convert_uchar_sat_rtp(254.1f);
  *out++ = convert_uint_sat_rtn(-0.5f);
  *out++ = convert_char_sat(NAN);
  *out++ = convert_short_sat(-1e9f);
  *out++ = convert_uchar_sat(as_float(0x7f800001));
}

kernel void to_float(global uint *out) {
  *out++ = as_uint(convert_float(INT_MAX));
  *out++ = as_uint(convert_float_rtz(INT_MAX));
  *out++ = as_uint(convert_float_rtn(ULONG_MAX));
  *out++ = as_uint(convert_float_rtp(0x1000001));
  *out++ = as_uint(convert_float_rtn(-0x1000001));
  *out++ = as_uint(convert_float_rtp(-0x1000003));
  *out++ = as_uint(convert_float_rtn(INT_MIN));
  *out++ = as_uint(convert_float_rtz(1e300));
  *out++ = as_uint(convert_float_rtp(1e-300));
  *out++ = as_uint(convert_float_rtp(-1e-300));
  *out++ = as_uint(convert_float_rtz((double)INFINITY));
}

kernel void to_half(global ushort *out) {
  *out++ = as_ushort(convert_half(65520.0f));
  *out++ = as_ushort(convert_half_rtz(65520.0f));
  *out++ = as_ushort(convert_half_rtp(INT_MIN));
  *out++ = as_ushort(convert_half_rtn(INT_MIN));
  *out++ = as_ushort(convert_half_rtp((short)2049));
  *out++ = as_ushort(convert_half(1 + 0x1p-11 + 0x1p-40));
  *out++ = as_ushort(convert_half_rtn(-0x1p-30f));
}

// 1 + 1/32 is a quarter of the way from 1 to the next fp8, and an eighth to the next bf8.
kernel void normal(global int *out, float value) {
  out[0] = __builtin_amdgcn_cvt_sr_fp8_f32(value, 0xbfffffff, 0x11223344, 0);
  out[1] = __builtin_amdgcn_cvt_sr_fp8_f32(value, 0xc0000000, 0x11223344, 1);
  out[2] = __builtin_amdgcn_cvt_sr_bf8_f32(value, 0xdfffffff, 0x11223344, 2);
  out[3] = __builtin_amdgcn_cvt_sr_bf8_f32(-value, 0xe0000000, 0, 0);
}

// One and a half, and a quarter, of the least fp8 in OCP's encoding; then too much.
kernel void extremes(global int *out) {
  out[0] = __builtin_amdgcn_cvt_sr_fp8_f32(0x1.8p-9f, 0x7fffffff, 0, 0);
  out[1] = __builtin_amdgcn_cvt_sr_fp8_f32(0x1.8p-9f, 0x80000000, 0, 0);
  out[2] = __builtin_amdgcn_cvt_sr_fp8_f32(0x1p-11f, 0xffffffff, 0, 0);
  out[3] = __builtin_amdgcn_cvt_sr_bf8_f32(INFINITY, 0, 0, 0);
}

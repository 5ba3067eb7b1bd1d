kernel void encode(global uint *bytes, global float *values, float x) {
    bytes[0] = __builtin_amdgcn_cvt_pk_fp8_f32(x, -2 * x, 0, false);
    values[0] = __builtin_amdgcn_cvt_f32_fp8(0x7e, 0);
}

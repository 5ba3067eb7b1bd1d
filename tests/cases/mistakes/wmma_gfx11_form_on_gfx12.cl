#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void tile(global float8 *acc, global const half16 *a) {
  *acc = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a[0], a[1], *acc);
}

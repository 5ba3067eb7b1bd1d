void hints(global int *out, int n) {
#pragma unroll
  out[0] = 1;
#pragma unroll n
  for (int i = 0; i < 4; i++) out[i] = 0;
#pragma unroll -1
  for (int i = 0; i < 4; i++) out[i] = 0;
  __attribute__((opencl_unroll_hint(0)))
  for (int i = 0; i < 4; i++) out[i] = 0;
#pragma clang loop vectorize(enable)
  for (int i = 0; i < 4; i++) out[i] = 0;
}
#pragma OPENCL EXTENSION cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_nothing : enable
#pragma pack(3)
#pragma pack(pop)

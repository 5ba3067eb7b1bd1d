float stored(global half *p) { return vload_half(0, p); }
float read(global half *p) { return *p; }
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
half doubled(half h) { return h * 2.0h; }
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
void declared(void) { half h; }

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define OVERLOAD __attribute__((overloadable)) void
struct S { int a; };
typedef struct { int a; } T;

OVERLOAD f(void) {}
OVERLOAD f(global const volatile int *a, global const volatile int *b, global int *c, int *d, private int *e) {}
OVERLOAD f(local float4 *a, float4 b, constant char *c) {}
OVERLOAD f(struct S a, struct S *b, T c, T d, memory_order e, memory_scope g, memory_order h) {}
OVERLOAD f(volatile atomic_int *a, volatile global atomic_int *b, atomic_int *c) {}
OVERLOAD f(image2d_t a, image2d_t b, write_only image2d_array_depth_t c, sampler_t d, sampler_t e) {}
OVERLOAD f(event_t a, event_t *b, __amdgpu_buffer_rsrc_t c, __amdgpu_buffer_rsrc_t d) {}
OVERLOAD f(half a, half2 b, bool c, signed char d, int (*e)[3], global int *restrict *g) {}
OVERLOAD f(char2 a, char3 b, char4 c, char8 d, int2 e, int3 g, int4 h, int8 i, long2 j, long3 k, long4 l,
           long8 m, long4 n, long8 o) {}

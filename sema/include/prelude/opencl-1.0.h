/* The types and constants of every version of OpenCL C. */

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef long intptr_t;
typedef unsigned long uintptr_t;
typedef uint cl_mem_fence_flags;

#ifndef __opencl_c_generic_address_space
#define __opencl_c_named_address_space_builtins 1
#endif

#define __half half
#define NULL ((void*)0)
#define __kernel_exec(X, typen) __kernel __attribute__((work_group_size_hint(X, 1, 1), vec_type_hint(typen)))
#define kernel_exec(X, typen) __kernel_exec(X, typen)

#define MAXFLOAT 0x1.fffffep127f
#define HUGE_VALF (__builtin_huge_valf())
#define HUGE_VAL (__builtin_huge_val())
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))

/* Boolean type and values (C17 7.18). */
#ifndef __AMDCC_STDBOOL_H
#define __AMDCC_STDBOOL_H

#define __bool_true_false_are_defined 1

/* OpenCL C and C23 have these already. */
#if !defined __OPENCL_C_VERSION__ && __STDC_VERSION__ < 202311L
#define bool _Bool
#define true 1
#define false 0
#endif

#endif

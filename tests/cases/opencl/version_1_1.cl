static void helper(void);
int both(float a, float b) { return a && b; }
float third(void) { return 1.0 / 3.0f; }
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
_Static_assert(sizeof(1.0) == 8, "the pragma brings doubles");

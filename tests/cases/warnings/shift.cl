// OpenCL takes the count modulo the width.
kernel void k(global int *p) { p[0] = p[1] << 40 | p[2] >> -1; }

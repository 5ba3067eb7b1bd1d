inline float twice(float x) { return x + x; }
kernel void run(global float *v) { v[0] = twice(v[1]); }

static int first(int *anywhere) { return *anywhere; }
kernel void k(global int *out) { out[1] = first(out); }

constant int table[3] = {1, 2, 3};

kernel void k(global int *out, global const char *in, int to, int from, int entry) {
  out[to] = in[from] + table[entry];
}

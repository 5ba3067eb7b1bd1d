typedef __attribute__((address_space(7))) const uint *fat;
kernel void sum(global uint *out, fat restrict p) {
  *out = p[0] + p[1] + p[2] + p[3];
}

typedef __attribute__((address_space(7))) uint *fat;
kernel void size(global ulong *out) {
  fat p[2];
  out[0] = sizeof(fat);
  out[1] = (ulong)((private char *)&p[1] - (private char *)&p[0]);
}

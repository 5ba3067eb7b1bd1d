int before(void) { return 0; }

kernel void huge(global int *out) {
  volatile int stack[1 << 20];
  stack[out[0]] = 1;
}

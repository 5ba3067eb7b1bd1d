#define TWICE(x) (2 * (x))

static int helper(int n) {
  return TWICE(n);
}

kernel void k(global int *out) {
  *out = helper(1);
#line 100 "generated.cl"
  out[1] = 0;
}

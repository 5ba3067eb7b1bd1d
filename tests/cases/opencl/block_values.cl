typedef int (^unary)(int);

kernel void k(global int *out) {
  int base = 40;
  unary add = ^(int x) { return base + x; };
  // Only the value tells which block this is.
  out[0] = ({ add; })(2);
  const sampler_t nearest = CLK_FILTER_NEAREST;
  ^{ sampler_t same = nearest; }();
}

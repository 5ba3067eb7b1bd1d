#pragma weak before
int before(void);
int after(void);
#pragma weak after
#pragma redefine_extname old new
int old(void) { return before() + after(); }

#pragma GCC visibility push(hidden)
void inside(void) {}
#pragma GCC visibility pop

#pragma clang attribute push(__attribute__((section("fast"))), apply_to = function)
void placed(void) {}
#pragma clang attribute pop

#pragma clang optimize off
float divide(float a, float b) {
  {
#pragma clang fp reassociate(on) reciprocal(on) contract(fast)
    a /= b;
    {
#pragma clang fp reciprocal(off) exceptions(ignore)
      a /= b;
    }
  }
  return a / b;
}
#pragma clang optimize on

void loops(int *p, int n) {
#pragma clang loop vectorize(disable) distribute(enable) pipeline(disable)
  while (n--) *p++ = 0;
#pragma clang loop vectorize_width(4, fixed) interleave_count(2) unroll_count(3)
  while (n--) *p++ = 0;
#pragma unroll_and_jam(8)
  while (n--) *p++ = 0;
}

float fract(float) __asm__("llvm.amdgcn.fract.f32");
double magnitude(double) __asm__("llvm.fabs.f64");
void sleep(int) __asm__("llvm.amdgcn.s.sleep");

#if defined FOREIGN
void foreign(void) __asm__("llvm.x86.sse2.pause");
void f(void) { foreign(); }
#elif defined WRONG_TYPE
int wrong(int, int) __asm__("llvm.amdgcn.s.sleep");
void f(void) { wrong(1, 2); }
#elif defined NOT_CONSTANT
void f(int n) { sleep(n); }
#elif defined ADDRESS
void (*pointer)(int) = sleep;
#else
double f(float x) {
  sleep(1 + 2);
  return magnitude(fract(x));
}
#endif

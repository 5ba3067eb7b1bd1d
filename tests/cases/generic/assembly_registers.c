static void unused(int x) { __asm__("no_such_instruction" : "=a"(x)); }
void f(int x, char c, int *p) {
  __asm__ volatile("" : "={a0}"(x));
  __asm__ volatile("" : "={vcc}"(x));
  __asm__ volatile("" : : "v"(c));
  __asm__ volatile("" : : "m"(*p));
}

struct triple { int a, b, c; };
void f(int x, const int fixed, struct triple t, double d) {
  __asm__("" : "v"(x));
  __asm__("" : "=q"(x));
  __asm__("" : "=v"(fixed));
  __asm__("" : "=v"(x + 1));
  __asm__("" : : "{v[3:1]}"(x));
  __asm__("" : "=v"(x) : "1"(x));
  __asm__("" : "=v"(x) : "0"(x), "0"(x));
  __asm__("" : : "I"(65));
  __asm__("" : "=v"(x) : "0"(t));
  __asm__("" : : : "rax");
  __asm__("%1" : "=v"(x));
  __asm__("%[other]" : [one] "=v"(x));
  __asm__("100%" : "=v"(x));
  __asm__("" : [a] "=v"(x) : [a] "v"(x));
}

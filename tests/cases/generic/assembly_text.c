__asm__(".no_such_directive");
static void unused(void) { __asm__("never_assembled"); }

int f(int x) {
  __asm__ volatile("s_nop 0\n"
                   "v_misspelled %0\n\t"
                   "v_mac_f32 %0, %0, %0"
                   : "+v"(x));
  __asm__ volatile("s_sleep %0" : : "n"(x));
  __asm__ volatile("s_nop 0\ns_sleep %z0" : : "n"(1));
  return x;
}

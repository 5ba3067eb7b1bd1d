kernel void k(void) {
  __asm volatile("s_mov_b32 m0, 0" : : : "m0");
  __asm volatile("s_mov_b32 s0, 0" : : : "s0");
  __asm volatile("s_mov_b32 m0, 1" : : : "m0");
}

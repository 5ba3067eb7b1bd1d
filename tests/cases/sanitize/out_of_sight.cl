void elsewhere(local int *p);
__attribute__((noinline)) void set(local int *p, int at) { p[at] = 1; }

kernel void k(int at) {
  local int passed[4], in_assembly[4], free[4];
  elsewhere(passed);
  __asm volatile("ds_write_b32 %0, %0" : : "v"((uint)(size_t)in_assembly));
  set(passed, at);
  in_assembly[at] = free[at] = 2;
}

kernel void k(global int *out) {
  int a = get_global_id(0), b = 10, copy;
  long wide = 1L << 32;
  __asm volatile("" ::: "memory");
  __asm volatile("; keeps the values" : "+v"(a), "+s"(b), "+v"(wide) : "v"(b));
  __asm("" : "=v"(copy) : "0"(a));
  out[a] = copy + b + (wide >> 22);
}

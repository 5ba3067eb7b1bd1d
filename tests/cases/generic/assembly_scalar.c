void f(int per_lane) {
  __asm__ volatile("" : : "{s2}"(per_lane));
}

_Complex _BitInt(8) parts;

void f(_BitInt(24) *odd, _BitInt(32) *even) {
  __asm__("" : "=v"(*odd));
  __asm__("" : : "v"(*even));
  __atomic_fetch_max(odd, 1, __ATOMIC_RELAXED);
  __sync_fetch_and_add(odd, 1);
  __sync_fetch_and_add(even, 1);
}

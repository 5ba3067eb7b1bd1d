void f(private int *p) {
  __atomic_fetch_add(p, 1, __ATOMIC_RELAXED);
  __atomic_fetch_nand(p, 1, __ATOMIC_RELAXED);
}

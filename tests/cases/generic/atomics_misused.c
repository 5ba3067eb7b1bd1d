void f(int *i, const int *fixed, _Atomic int *a, float *x, int **p) {
  __c11_atomic_load(i, __ATOMIC_RELAXED);
  __atomic_load_n(a, __ATOMIC_RELAXED);
  __atomic_store_n(fixed, 1, __ATOMIC_RELAXED);
  __atomic_fetch_or(x, 1, __ATOMIC_RELAXED);
  __atomic_fetch_max(p, 1, __ATOMIC_RELAXED);
  __atomic_load_n(*i, __ATOMIC_RELAXED);
  __atomic_load(i, x, __ATOMIC_RELAXED);
  __atomic_exchange_n(i, 1);
  __scoped_atomic_load_n(i, __ATOMIC_RELAXED, 9);
  __sync_fetch_and_add(x, 1);
  __atomic_load_n(i, __ATOMIC_RELEASE);
}

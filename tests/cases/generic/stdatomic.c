#include <stdatomic.h>

int all(atomic_int *i, int *_Atomic *p, atomic_flag *flag, _Atomic float *x, int **plain) {
  int expected = 0;
  atomic_init(i, 5);
  atomic_fetch_add(p, 3);
  __atomic_fetch_add(plain, 3, __ATOMIC_RELAXED);
  while (atomic_flag_test_and_set_explicit(flag, memory_order_acquire)) {}
  atomic_flag_clear(flag);
  atomic_compare_exchange_strong(i, &expected, 7);
  float old = atomic_exchange(x, atomic_load(x));
  atomic_thread_fence(memory_order_release);
  return atomic_load_explicit(i, memory_order_relaxed) + old + atomic_is_lock_free(i);
}

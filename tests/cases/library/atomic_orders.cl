void old(global int *g, local uint *l) {
  atomic_dec(g);
  atomic_min(l, 1u);
  atomic_cmpxchg(g, 1, 2);
}

void new(atomic_int *a, atomic_flag *flag, int *expected) {
  atomic_fetch_max(a, 1);
  atomic_load_explicit(a, memory_order_acquire);
  atomic_store_explicit(a, 1, memory_order_release, memory_scope_work_group);
  atomic_compare_exchange_weak(a, expected, 2);
  atomic_flag_test_and_set_explicit(flag, memory_order_relaxed, memory_scope_all_svm_devices);
}

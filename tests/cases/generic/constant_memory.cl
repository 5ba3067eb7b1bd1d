void f(constant int *table, global int *data) {
  __builtin_memcpy(table, data, 4);
  __builtin_nontemporal_store(1, table);
  __builtin_sadd_overflow(1, 2, table);
  __atomic_store_n(table, 1, __ATOMIC_RELAXED);
  __builtin_modff(1, (constant float *)table);
}

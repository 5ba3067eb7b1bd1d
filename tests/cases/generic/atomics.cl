void constants(global atomic_int *a, atomic_float *f, local uint *u, global float *g, int *p) {
  __opencl_atomic_fetch_add(a, 1, memory_order_relaxed, memory_scope_work_group);
  __opencl_atomic_fetch_min(a, 1, memory_order_seq_cst, memory_scope_device);
  __opencl_atomic_load(a, memory_order_acquire, memory_scope_all_svm_devices);
  __opencl_atomic_exchange(f, 1, memory_order_release, memory_scope_sub_group);
  __opencl_atomic_compare_exchange_weak(a, p, 2, memory_order_acq_rel, memory_order_relaxed, memory_scope_device);
  __atomic_max_fetch(g, 1, __ATOMIC_CONSUME);
  __scoped_atomic_fetch_uinc(u, 9, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __scoped_atomic_thread_fence(__ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
  __atomic_thread_fence(__ATOMIC_RELAXED);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  __sync_nand_and_fetch(u, 3);
  __sync_val_compare_and_swap(p, 1, 2);
  __sync_fetch_and_umax(u, 4);
  __sync_lock_release(u);
  __sync_synchronize();
}

int at_run_time(global atomic_int *a, memory_order order, memory_scope scope) {
  return __opencl_atomic_load(a, order, scope);
}

__attribute__((reqd_work_group_size(64, 2, 1))) kernel void sizes(global size_t *out) {
  *out = get_local_size(0) * 100 + get_local_size(1) * 10 + get_local_size(3);
}

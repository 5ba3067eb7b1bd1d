// The last work-item of a launch whose last groups are partial reports, for dimensions 0 to 3.
kernel void last(global uint *out) {
  if (get_global_linear_id() != get_global_size(0) * get_global_size(1) * get_global_size(2) - 1)
    return;
  for (uint d = 0; d < 4; d++) {
    uint8 answers = (uint8)(get_global_id(d), get_global_offset(d), get_global_size(d), get_group_id(d),
                            get_local_id(d), get_local_size(d), get_enqueued_local_size(d), get_num_groups(d));
    vstore8(answers, d, out);
  }
  out[32] = get_work_dim();
  out[33] = get_local_linear_id();
}

kernel void last_wave(global uint8 *out) {
  int is_last = get_global_id(0) == get_global_size(0) - 1;
  int all = sub_group_all(is_last), any = sub_group_any(is_last);
  if (is_last)
    *out = (uint8)(get_sub_group_id(), get_sub_group_local_id(), get_sub_group_size(), get_max_sub_group_size(),
                   get_num_sub_groups(), get_enqueued_num_sub_groups(), all, any);
}

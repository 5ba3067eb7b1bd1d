kernel void child(global int *out, char step) { *out += step; }

kernel void k(global int *out, char step) {
  queue_t queue = get_default_queue();
  ndrange_t range = ndrange_1D(64);
  clk_event_t done;
  void (^work)(void) = ^{ child(out, step); };
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, range, work);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, range, 0, NULL, &done, work);
  enqueue_kernel(queue, 0, range, ^(local void *a, local void *b) {}, 16, 32u);
  enqueue_kernel(queue, 0, range, 1, &done, NULL, ^(local void *a) { *(local char *)a = step; }, 4);
  out[1] = get_kernel_work_group_size(work);
}

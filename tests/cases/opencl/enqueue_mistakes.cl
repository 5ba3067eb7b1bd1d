void launch(queue_t queue, ndrange_t range, void *other) {
  enqueue_kernel(queue, 0, range);
  enqueue_kernel(other, 0, range, ^{});
  enqueue_kernel(queue, other, range, ^{});
  enqueue_kernel(queue, 0, other, ^{});
  enqueue_kernel(queue, 0, range, other);
  enqueue_kernel(queue, 0, range, 0, other, NULL, ^{});
  enqueue_kernel(queue, 0, range, ^(local int *a) {}, 4);
  enqueue_kernel(queue, 0, range, ^(local void *a) {}, 4, 4);
  enqueue_kernel(queue, 0, range, ^(local void *a) {}, 4.0f);
  get_kernel_work_group_size(1);
  get_kernel_sub_group_count_for_ndrange(0, ^{});
}

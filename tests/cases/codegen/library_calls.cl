constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

void calls(global float4 *p, local float *l, read_only image2d_t image, int *any) {
  p[0] = sincos(p[0], p + 1);
  p[1] = read_imagef(image, nearest, (int2)(0, 1));
  event_t copied = async_work_group_copy(l, (global float *)p, 4, 0);
  wait_group_events(1, &copied);
  *any = work_group_reduce_add(*any);
  printf("%f\n", p->x);
}

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

void calls(global float4 *p, local int *l, volatile global atomic_uint *a, read_only image2d_t image, int *any) {
  size_t i = get_global_id(0);
  p[i] = fract(p[i], p + 1);
  p[1] = read_imagef(image, nearest, (int2)(0, 1));
  atomic_inc(l);
  atomic_fetch_add_explicit(a, 1u, memory_order_relaxed, memory_scope_device);
  vstore4(p[2], 0, (global float *)p);
  barrier(CLK_LOCAL_MEM_FENCE);
  *to_global(any) = 1;
  printf("%f\n", p->x);
}

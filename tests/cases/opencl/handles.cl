sampler_t changing = CLK_FILTER_NEAREST;
struct holder { image2d_t image; };
void pointed(image2d_t *image);
void qualified(read_only int n);
event_t pending;
void uses(read_only image2d_t in, write_only image2d_t out, global atomic_int *count) {
  image2d_t copy;
  sampler_t chosen = 1.0f;
  in = in;
  float4 texel = read_imagef(out, (int2)(0));
  *count += 1;
}

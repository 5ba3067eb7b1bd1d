// A 3 by 3 blur that repeats the edges.
kernel void stencil(global float *out, global const float *in) {
  int x = get_global_id(0), width = get_global_size(0);
  int y = get_global_id(1), height = get_global_size(1);
  float sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++) {
      float weight = (dx ? 0.25f : 0.5f) * (dy ? 0.25f : 0.5f);
      sum += weight * in[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
    }
  out[y * width + x] = sum;
}

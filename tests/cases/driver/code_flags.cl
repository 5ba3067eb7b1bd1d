kernel void scale(global float *out, float a, int n) {
  out[n + 1] = a * out[0] + 1.0f;
  out[n] *= 0.1;
}

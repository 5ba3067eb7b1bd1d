kernel void fill(global int *out, int n) {
  if (n > 0)
    out[0] = 1;
  }
  for (int i = 0; i < n; i++)
    out[i] = i;
  return;
}

void first(global int *out) {
  if (out[0]) {
    out[1] = 1;
}

kernel void second(global int *out) {
  first(out);
}

void choose(global int *out) {
  if (out[0]) {
    out[1] = 1;
  else {
    out[1] = 2;
  }
}

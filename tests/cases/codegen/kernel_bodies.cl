kernel void inner(global int *out, char step) {
  local int shared[4];
  shared[step] = 1;
  *out = shared[0];
}

kernel void outer(global int *out) { inner(out, 2); }

kernel void dot4(global int *v) {
  v[0] = __builtin_amdgcn_sudot4(true, v[1], true, v[2], v[0], false);
}

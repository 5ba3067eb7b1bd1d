kernel void inner(global float *v) {
  local float theirs[8000];
  v[0] = theirs[get_local_id(0)];
}

kernel void together(global float *v) {
  local float small[1000], large[9000], unused[9000];
  v[0] = small[get_local_id(0)] + large[get_local_id(0)];
  inner(v);
}

kernel void exactly(global float *v) {
  local float all[16384], dead[4];
  v[0] = sizeof(long) == 8 ? all[get_local_id(0)] : dead[0];
}

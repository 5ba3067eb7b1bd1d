// With `i` at 3, the store must not reach `v[1].x`, which now lies where the padding was.
kernel void k(global uint *out, uint i) {
  local uint3 v[2];
  v[0] = (uint3)(1, 2, 3);
  v[1] = (uint3)(4, 5, 6);
  v[0][i] = 9;
  out[0] = v[0][i];
  out[1] = v[1].x;
  v[1].zx = (uint2)(7, 8);
  vstore3(v[1], 0, out + 2);
}

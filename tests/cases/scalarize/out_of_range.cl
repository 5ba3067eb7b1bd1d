kernel void k(global uint *out, uint i) {
  local uint3 g[2][2];
  g[i][0] = 1;
  *out = g[0][0].x;
}

static uint4 d[3] = {(uint4)(1, 2, 3, 4), (uint4)(5, 6, 7, 8)};
static uint4 f = (uint4)(1, 2, 3, 4);
static uint4 indexed = (uint4)(5, 6, 7, 8);
uint3 b[3] = {(uint3)(1, 2, 3), (uint3)(4, 5, 6)};
const uint3 table[2] = {(uint3)(7, 8, 9), (uint3)(10, 11, 12)};

kernel void k(global uint *out, uint one) {
  local uint4 c[3];
  local uint4 v;
  local uint3 g[8][8];
  static uint3 e[3];
  uint3 a[3] = {(uint3)(1, 2, 3), (uint3)(4, 5, 6), (uint3)(7, 8, 9)};
  uint id = get_local_id(0);
  if (id < 3) c[id] = d[id] + f;
  v[id] = 10 * id;
  g[id][7] = a[id % 3];
  if (id == 0) e[one] = b[one] + table[one];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  out[id] = c[one][id];
  out[4 + id] = v[3 - id] + indexed[id];
  out[8 + id] = g[id][7].z + e[one].y;
}

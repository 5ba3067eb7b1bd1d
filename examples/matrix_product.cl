// c = a * b, where `b` is n by n, and `a` and `c` have n columns. Launch one work-item for each
// element of `c`.
//
// A work-group makes one tile of `c`. At each step it copies a tile of `a` and a tile of `b` to
// LDS, so each element is read from global memory once and not TILE times.

#ifndef TILE
#define TILE 16
#endif

kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void matrix_product(global float *c, global const float *a, global const float *b, uint n) {
  local float a_tile[TILE][TILE], b_tile[TILE][TILE];
  uint x = get_local_id(0), y = get_local_id(1);
  uint column = get_global_id(0), row = get_global_id(1);

  float sum = 0;
  for (uint start = 0; start < n; start += TILE) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint k = 0; k < TILE; k++)
      sum += a_tile[y][k] * b_tile[k][x];
    // Without this, a fast wave would overwrite tiles that a slow one is still reading.
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}

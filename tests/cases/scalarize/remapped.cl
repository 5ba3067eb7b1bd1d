static uint3 rows[3] = {(uint3)(1, 2, 3), (uint3)(4, 5, 6), (uint3)(7, 8, 9)};

kernel void k(global uint *out, global const uint3 *in, uint one) {
  local uint3 tile[3];
  __builtin_memcpy(tile, in, sizeof tile);
  __builtin_memmove(tile + 1, tile, 2 * sizeof *tile);
  for (local uint3 *p = tile + 2; p >= tile + one; p--) p->y += 100;
  atomic_inc((local uint *)&tile[one] + 2);
  for (int i = 0; i < 3; i++) vstore3(tile[i], i, out);

  __builtin_memset((global uint *)rows + 2, 0, 12);
  *(global ulong *)&rows[2] += 0x100000001;
  __builtin_memcpy(out + 9, rows, sizeof rows);
}

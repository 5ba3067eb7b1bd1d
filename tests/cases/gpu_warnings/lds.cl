#define GROUP(x, y) __attribute__((reqd_work_group_size(x, y, 1)))
static void put(local float *tile, int at) { tile[at] = 0; }

GROUP(64, 1) kernel void loud(global float *v, uint n) {
  local float a[64], b[64], c[128], d[64], e[64], f[64];
  local int counts[32];
  int i = get_local_id(0), end = 64;
  v[i] = a[i + 1]; // wrong
  v[i] += b[i - 1]; // wrong
  for (int k = i; k < 192; k += get_local_size(0))
    c[k] = 0; // wrong
  put(d, end); // wrong
  ((local float4 *)e)[i] = 0; // wrong
  if (get_global_id(0) < n)
    *(f + 2 * i) = 0; // wrong
  atomic_inc(&counts[i]); // wrong
}

GROUP(16, 16) kernel void square(global float *v) {
  local float tile[8][16];
  v[0] = tile[get_local_id(1)][get_local_id(0)]; // wrong
}

kernel void any_size(global float *v) {
  local float a[16], b[16];
  for (int k = 0; k <= 16; k++)
    a[k] = 0; // wrong
  v[0] = b[get_local_id(0)];
}

GROUP(128, 1) kernel void blocks(global uint *g) {
  local uint fits[128], short_by_one[127], half_wave[32], moved[64];
  uint i = get_local_id(0);
  __builtin_amdgcn_global_load_lds(g + i, fits + i / 64 * 64, 4, 0, 0);
  __builtin_amdgcn_global_load_lds(g + i, short_by_one + i / 64 * 64, 4, 0, 0); // wrong
  if (i < 32)
    __builtin_amdgcn_global_load_lds(g + i, half_wave, 4, 0, 0);
  __builtin_amdgcn_load_to_lds(g + i, moved, 4, 16, 0); // wrong
}

GROUP(256, 1) kernel void quiet(global float *v, int n) {
  local float tile[64], sums[256];
  int i = get_local_id(0), next = i + 1;
  if (i < 64)
    tile[i] = v[i];
  if (next < 64 && tile[next] > 0)
    tile[i] = 0;
  if (i < n)
    tile[i] = 1;
  v[i] = tile[i / 4] + tile[i & 63] + tile[min(i, 63)] + (i > 0 ? sums[i - 1] : 0);
  for (int step = 128; step > 0; step >>= 1)
    if (i < step)
      sums[i] += sums[i + step];
  for (int k = i; k < 64; k += 256)
    tile[k] = 0;
  for (int k = 0; k < 100; k++) {
    tile[k] = 0;
    if (k == n)
      break;
  }
  local float *end = &tile[64];
  if (i >= 64)
    return;
  v[i] = tile[i] + end[-1];
}

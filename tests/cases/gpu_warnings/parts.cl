// Mistakes in a member, an element or a lane.
#include "short.h"
typedef struct { rsrc in, out; } pair;
static uint load(const pair *p) { return LOAD(p->in, 0, 0, 0); }
float load_float(int4 words, int at, int scalar, int aux) __asm("llvm.amdgcn.raw.buffer.load.f32");

kernel void unset(global uint *v) {
  pair a, b, c;
  rsrc each[2];
  a.in = b.out = each[0] = MAKE(v, 0, 64, RAW);
  STORE(load(&a), a.out, 0, 0, 0); // wrong
  v[0] = load(&b); // wrong
  v[1] = LOAD(each[1], 0, 0, 0); // wrong
  v[2] = LOAD(c.in, 0, 0, 0); // wrong
}

kernel void left_zero(global float *v, int n) {
  struct { int size, flags; } given = {.size = 64};
  STORE(0, MAKE(v, 0, given.size, given.flags), 0, 0, 0); // wrong
  int4 words = 0;
  words.xy = as_int2((ulong)v);
  words.z = n;
  v[0] = load_float(words, 0, 0, 0); // wrong
  v[1] = load_float(as_int4((ulong2)((ulong)v, 0x31004000ffffffff)), 0, 0, 0); // wrong
  struct { global void *base; int size, flags; } fields = {v, n, 0x31014000}; // wrong
  __builtin_memcpy(&words, &fields, sizeof fields);
  v[2] = load_float(words, 0, 0, 0);
}

kernel void lanes(global float *v, float x, int n) {
  rsrc r = MAKE(v, 0, 64, RAW);
  uint4 words = __builtin_amdgcn_raw_buffer_load_b128(r, 0, 0, 0);
  v[0] = words.y; // wrong
  v[1] = get_local_id(0) < n ? LOAD(r, 0, 0, 0) : 0; // wrong
  words.z = x; // wrong
  __builtin_amdgcn_raw_buffer_store_b128(words, r, 0, 0, 0);
  STORE(floor(x), r, 0, 0, 0); // wrong
}

__attribute__((reqd_work_group_size(32, 8, 1)))
kernel void arrays(global float *v) {
  local float tile[16][17], a[124], b[16], c[63], d[16];
  local struct { float keys[16], values[64]; } bins;
  int x = get_local_id(0), y = get_local_id(1);
  tile[y][x] = 0; // wrong
  bins.keys[x] = 0; // wrong
  vstore4((float4)v[0], x, a); // wrong
  v[0] = vload4(4, b).x; // wrong
  event_t copied = async_work_group_copy(c, v, 64, 0); // wrong
  wait_group_events(1, &copied);
  __builtin_amdgcn_ds_faddf(d + x, 1, 0, 0, false); // wrong
}

rsrc exported(global void *base) { return MAKE(base, 0, 64, 0); } // wrong
static uint never_called(global void *base) { return LOAD(exported(base), 0, 0, 0); }

// Deliberate code that looks like a mistake. Nothing here may get a warning.
#include "short.h"
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
#define GROUP(x, y) __attribute__((reqd_work_group_size(x, y, 1)))

static uint far_unless(rsrc r, uint at, bool ok) { return LOAD(r, (ok ? 0 : 1u << 31) + at, 0, 0); }
static uint end_unless(rsrc r, uint at, uint end, bool ok) { return LOAD(r, ok ? at : end, 0, 0); }
static uint index_if(rsrc r, int i, bool ok) { return LOAD(r, (ok ? i : -1) * 4, 0, 0); }

kernel void masks(global uint *v) {
  rsrc r = MAKE(v, 0, 64, RAW);
  v[0] = far_unless(r, 16, false) + end_unless(r, 16, 64, false) + index_if(r, 1, false);
  v[1] = LOAD(r, 0x7ffffff0, 0, 0) + LOAD(r, ~0u - 15, 0, 0) + LOAD(r, 0x80000000 | 8, 0, 0);
}

kernel void tested_offset(global uint *v, ulong at, uint size) {
  if (at < 1024)
    STORE(0, MAKE(v, 0, size, RAW), at * 4, 0, 0);
  if (at >= size)
    return;
  STORE(0, MAKE(v, 0, size, RAW), at, 0, 0);
}

rsrc of_elements(global void *base, uint count, uint each) { return MAKE(base, 0, count * each, RAW); }

kernel void sizes(global rsrc *out, global uint *v, uint n, int is_half, int flags) {
  out[0] = of_elements(v, n, sizeof *v);
  out[1] = MAKE(v, 0, n * (is_half ? 2 : 4), RAW);
  out[2] = MAKE(v, 0, 131072, flags);
}

static uint if_global(uint *p) { return to_global(p) ? LOAD(MAKE(p, 0, 4, RAW), 0, 0, 0) : *p; }
static uint unless_shared(uint *p) {
  if (__builtin_amdgcn_is_shared(p))
    return *p;
  return LOAD(MAKE(p, 0, 4, RAW), 0, 0, 0);
}

kernel void memories(global uint *v, local uint *tile) { *v = if_global(tile) + unless_shared(tile); }

float load_float(int4 words, int at, int scalar, int aux) __asm("llvm.amdgcn.raw.buffer.load.f32");

kernel void numbers(global float *f, global int *n, global void *any, global double *d, int4 words) {
  STORE(0.0f, MAKE(f, 0, 64, RAW), 0, 0, 0);
  STORE(rint(f[0]), MAKE(n, 0, 64, RAW), 0, 0, 0);
  __builtin_amdgcn_raw_buffer_store_b8(f[0] * 255, MAKE(any, 0, 64, RAW), 0, 0, 0);
  int count = LOAD(MAKE(any, 0, 64, RAW), 0, 0, 0);
  f[1] = f[2] / count + FIRST(floor(f[3]));
  *d = load_float(words, 0, 0, 0);
}

static uint first(uint word) { return FIRST(word); }
kernel void halves(global ulong *v) {
  ulong x = v[get_local_id(0)];
  *v = (ulong)first(x >> 32) << 32 | first(x);
}

GROUP(32, 1) kernel void half_a_wave(global uint *v) { *v = __builtin_amdgcn_ballot_w64(v[1]); }

kernel void low_lanes(global uint *v) {
  uint lane = get_local_id(0);
  if (lane < 32)
    v[lane] = (__builtin_amdgcn_ballot_w64(v[lane]) & 1u << lane) != 0;
}

int upper_half(int x) { return __builtin_amdgcn_readlane(x, 32); }
kernel void wave_sizes(global int *v, int wave) {
  if (__builtin_amdgcn_wavefrontsize() == 64)
    v[0] = upper_half(v[1]);
  if (wave == 64)
    v[1] = upper_half(v[2]);
}

kernel void whole_groups(int n) {
  if (get_global_id(0) >= n * get_local_size(0))
    return;
  for (size_t i = get_global_id(0); i < get_global_size(0) * n; i += get_global_size(0))
    SYNC();
}

GROUP(64, 1) kernel void padded(int groups) {
  if (groups * 64 > get_global_id(0))
    SYNC();
}

kernel void strided_by_its_size(void) {
  for (int i = get_local_id(0); i < 640; i += 64)
    SYNC();
}

kernel void a_row_for_each_group(int rows) {
  if (get_global_id(0) / 64 < rows)
    SYNC();
}

static void set_or_stop(rsrc *r, global uint *v, int n) {
  if (n > 0) {
    *r = MAKE(v, 0, n, RAW);
    return;
  } else
    __builtin_trap();
}

kernel void set_later(global uint *v, int n) {
  rsrc last[1], only;
  struct { int flags, passes; } state = {0};
  for (int i = 0; i < n; i++) {
    if (v[i])
      v[0] = LOAD(last[0], 0, 0, 0) + LOAD(MAKE(v, 0, 64, state.flags), 0, 0, 0);
    last[0] = MAKE(v + i, 0, 64, RAW);
    state.flags = RAW;
  }
  set_or_stop(&only, v, n);
  v[1] = LOAD(last[0], 0, 0, 0) + LOAD(only, 0, 0, 0);
}

GROUP(16, 16) kernel void rows(global float *v) {
  local float tile[16][17], line[1024];
  int x = get_local_id(0), y = get_local_id(1);
  tile[0][y * 16 + x] = tile[y][x + 1];
  vstore4(vload3(340, line).xyzz, y * 16 + x, line);
  event_t copied = async_work_group_strided_copy(line, v, 1024, 8, 0);
  wait_group_events(1, &copied);
}

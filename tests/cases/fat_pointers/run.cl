#define FAT(base, bytes) __builtin_amdcc_buffer_pointer( \
  __builtin_amdgcn_make_buffer_rsrc(base, 0, bytes, __builtin_amdcc_raw_buffer_flags()))

typedef struct { short tag; int pair[2]; } record;
typedef struct { __amdcc_buffer int *at, *end; } cursor;

__attribute__((noinline)) static int sum(cursor c) {
  int total = 0;
  while (c.at < c.end) total += *c.at++;
  return total;
}

__attribute__((noinline)) static __amdcc_buffer int *later(__amdcc_buffer int *p, int by) { return p + by; }

kernel void k(global int *out, global int *a, global int *b, int one) {
  __amdcc_buffer int *to = FAT(out, 13 * 4), *x = FAT(a, 16), *y = FAT(b, 24);
  __amdcc_buffer int *both[2] = {x, y};
  to[0] = sizeof x;
  to[1] = x[3];
  to[2] = x[3 + one] + x[-one] + 7;
  to[3] = later(y, 5) - (y + one);
  to[4] = (x == later(x, 0)) + 2 * (x == y) + 4 * (x != 0) + 8 * (x + one > x);
  to[5] = sum((cursor){x + 1, x + 6});
  to[6] = both[one][2];
  to[7] = (one ? x : y)[1];
  record copy = ((__amdcc_buffer record *)y)[one];
  to[8] = copy.tag + copy.pair[1];
  to[9] = ((__amdcc_buffer record *)y)->pair[one];
  to[10] = __atomic_fetch_add(x, 100, __ATOMIC_ACQ_REL);
  int expected = 2;
  to[11] = __atomic_compare_exchange_n(x + 1, &expected, 9, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
  to[12] = __atomic_fetch_add((__amdcc_buffer ushort *)(x + 2) + 1, 1, __ATOMIC_RELAXED) + 5;
  __atomic_fetch_add(x + 3 + one, 100, __ATOMIC_RELAXED);
  to[12 + one] = 1;
}

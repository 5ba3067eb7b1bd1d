#define GLOBAL __attribute__((address_space(1)))
_Static_assert(__builtin_align_up(33, 16) == 48 && __builtin_align_down(-1, 8) == -8, "");
_Static_assert(__builtin_is_aligned(64, 32) && !__builtin_is_aligned(48, 32), "");
_Static_assert(_Generic(__builtin_align_up((char)1, 4), char: 1), "");
_Static_assert(_Generic(__builtin_is_aligned(1, 4), _Bool: 1), "");
char padded[__builtin_align_up(sizeof(int[3]), 8)];
_Static_assert(sizeof padded == 16, "");

__attribute__((amdgpu_kernel)) void k(GLOBAL int *out, int n) {
  _Alignas(32) short room[32];
  int calls = 0;
  out[0] = __builtin_align_up(n + calls++, 8);
  out[1] = calls;
  out[2] = __builtin_align_down(-n, n - 1);
  out[3] = __builtin_align_up(room + n, 16) - room;
  out[4] = __builtin_align_down(room + 19, 4 * (n - 1)) - room;
  out[5] = __builtin_is_aligned(room, 32) + 2 * __builtin_is_aligned(room + n, 4);
  out[6] = __builtin_align_up((unsigned char)(250 + n), 4);
  out[7] = __builtin_align_up(out + 1, 16) - out;
}

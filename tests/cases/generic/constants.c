#include <float.h>
#define CHECK(x) _Static_assert(x, #x)
typedef int int4 __attribute__((ext_vector_type(4)));
typedef unsigned char uchar;
CHECK(__builtin_ffs(0) == 0 && __builtin_ffsll(1LL << 40) == 41 && __builtin_parity(7) == 1);
CHECK(__builtin_clrsb(0) == 31 && __builtin_clrsb(-2) == 30 && __builtin_clrsbl(1) == 62);
CHECK(__builtin_clzs(1) == 15 && __builtin_clzg((uchar)1) == 7 && __builtin_ctzg(0u, -1) == -1);
CHECK(__builtin_popcountg(~0ul) == 64 && __builtin_bswapg((short)0x1234) == 0x3412);
CHECK(__builtin_rotateleft8(0x81, 9) == 3 && __builtin_rotateright32(1, 1) == 0x80000000);
CHECK(__builtin_rotateright16(0x1234, 0) == 0x1234 && __builtin_elementwise_fshl(1, -1, 4) == 31);
CHECK(__builtin_elementwise_add_sat((uchar)200, (uchar)100) == 255);
CHECK(__builtin_elementwise_sub_sat(-2147483647, 5) == -2147483647 - 1);
CHECK(__builtin_elementwise_max(1u, ~0u) == ~0u && __builtin_elementwise_min(1, -1) == -1);
CHECK(__builtin_reduce_add((int4){1, 2, 3, 4}) == 10 && __builtin_reduce_min((int4){1, -2, 3}) == -2);
CHECK(__builtin_reduce_mul(__builtin_elementwise_abs((int4){-1, 2, -3, 4})) == 24);
CHECK(__builtin_isnan(__builtin_nanf("")) && !__builtin_isfinite(__builtin_inf()));
CHECK(__builtin_issubnormal(FLT_MIN / 2) && __builtin_isnormal((double)FLT_MIN / 2));
CHECK(__builtin_isfpclass(-0.0f, 0x20) && !__builtin_isfpclass(0.0f, 0x20) && __builtin_signbit(-0.0));
CHECK(__builtin_fpclassify(1, 2, 3, 4, 5, 0.0f) == 5 && __builtin_isinf_sign(-__builtin_inff()) == -1);
CHECK(__builtin_isunordered(1, __builtin_nan("")) && !__builtin_islessgreater(1.0f, 1));
CHECK(__atomic_always_lock_free(8, 0) && !__atomic_always_lock_free(16, 0));
CHECK(sizeof __builtin_elementwise_abs((short)1) == 2);
int global;
CHECK(!__builtin_constant_p(&global) && __builtin_constant_p("text"));

int needed_now(int x) {
  CHECK(!__builtin_constant_p(x));
  static int known = __builtin_constant_p(x) ? x : 7;
  return __builtin_choose_expr(__builtin_constant_p(x), (void)0, known);
}

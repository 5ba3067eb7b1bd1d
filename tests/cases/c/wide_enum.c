#include <float.h>

enum wide : __int128 { BELOW = -1, HIGH = 1ul << 63, FAR = (__int128)1 << 100, NEXT };
static_assert(BELOW < 0 && HIGH > 0 && NEXT - FAR == 1 && FAR >> 100 == 1);
enum last : unsigned __int128 { LAST = ~(unsigned __int128)0 >> 1 };
static_assert(LAST >> 126 == 1);
static_assert(__builtin_issignaling(FLT_SNAN) && __builtin_issignaling(DBL_SNAN));

__int128 high(void) { return HIGH; }

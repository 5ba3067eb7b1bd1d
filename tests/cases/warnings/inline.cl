inline int plain(int x) { return x + 1; }
inline __attribute__((noinline)) int kept(int x) { return x + 2; }
inline __attribute__((always_inline)) int forced(int x) { return x + 3; }
inline int uncalled(int x) { return x + 4; }
static inline int own(int x) { return x + 5; }
inline int defined(int x) { return x + 6; }
extern int defined(int x);
kernel void k(global int *p) { *p = plain(kept(forced(own(defined(*p))))); }

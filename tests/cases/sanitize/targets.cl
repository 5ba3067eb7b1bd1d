__attribute__((noinline)) void set(local int *p, int at) { p[at] = 1; }

kernel void k(local int *given, int at) {
  local int tile[4];
#ifdef CALLS
  set(tile, at);
#endif
  given[at] = tile[at];
}

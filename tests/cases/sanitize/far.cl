__attribute__((noinline)) void set(local int *p, int at) { p[at] = 1; }

kernel void k(int direct, int indirect) {
  local int first[4], second[4000];
  set(second, 0);
  first[direct] = 1;
  set(first, indirect);
}

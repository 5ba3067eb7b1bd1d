#pragma GCC visibility pop
#pragma clang attribute pop
#pragma GCC visibility push(secret)
void release(int *);
int global __attribute__((cleanup(release)));
void loops(int n) {
#pragma clang loop vectorize(sometimes)
  while (n--) {}
#pragma clang loop interleave_count(0)
  while (n--) {}
#pragma clang loop distribute(enable) distribute(disable)
  while (n--) {}
#pragma clang loop vectorize(enable)
  n++;
}
void skips(void) { goto past; int x __attribute__((cleanup(release))); past:; }
void unnamed(int n) { int x __attribute__((cleanup(n))); }
void *missing(void) { return &&nowhere; }
void aimless(void *p) { goto *p; }
union uneven { int *pointer; char byte; } __attribute__((transparent_union));

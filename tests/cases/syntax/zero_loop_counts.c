#ifdef REFUSED
void refused(int n) {
#pragma clang loop unroll_count(0)
  while (n--) {}
#pragma clang loop vectorize_width(0)
  while (n--) {}
#pragma clang loop interleave_count(0)
  while (n--) {}
#pragma clang loop pipeline_initiation_interval(0)
  while (n--) {}
}
#endif

void allowed(int n) {
#pragma unroll 0
  while (n--) {}
#pragma unroll_and_jam 0
  while (n--) {}
}

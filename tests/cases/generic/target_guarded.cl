__attribute__((target("dot1-insts"))) int dot(int a, int b) {
  return __builtin_amdgcn_sdot4(a, b, 0, false);
}
static int wrapped(int a) { return dot(a, a); }

kernel void k(global int *out, int has_dot) {
#ifdef UNGUARDED
  *out = wrapped(*out);
#endif
  if (0) *out = dot(1, 2);
  *out = 7;
  if (!has_dot) return;
  *out = wrapped(*out);
}

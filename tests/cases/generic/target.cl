__attribute__((target("dot1-insts"))) int dot(int a, int b) {
  return __builtin_amdgcn_sdot4(a, b, 0, false);
}
__attribute__((target("gfx11-insts"))) static void unused(void) {}

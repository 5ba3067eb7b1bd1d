__attribute__((target("dot1-insts"), always_inline)) static inline int dot(int a) {
  return __builtin_amdgcn_sdot4(a, a, 0, 0);
}
__attribute__((target("dot1-insts"))) int able(int a) { return dot(a); }
int unable(int a) { return dot(a); }

static int unused(int x) { return __builtin_amdgcn_mov_dpp(x, 0x142, 15, 15, false); }
static inline uint sum(uint x, int strategy) { return __builtin_amdgcn_wave_reduce_add_u32(x, strategy); }

int dot4(int a, int b) {
  if (__has_builtin(__builtin_amdgcn_sudot4))
    return __builtin_amdgcn_sudot4(true, a, true, b, 0, false);
  return __builtin_amdgcn_sdot4(a, b, 0, false);
}

void flush(void) {
#if __has_builtin(__builtin_amdgcn_buffer_wbinvl1)
  __builtin_amdgcn_buffer_wbinvl1();
#endif
}

int by_generation(int a, int b) {
  switch (__has_builtin(__builtin_amdgcn_sudot4)) {
  default: return __builtin_amdgcn_sdot4(a, b, 0, false);
  case 1: a++;
  case 2: return __builtin_amdgcn_sudot4(true, a, true, b, 0, false);
  }
}

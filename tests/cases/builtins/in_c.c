typedef _Float16 v4f16 __attribute__((vector_size(8)));
typedef float v4f32 __attribute__((vector_size(16)));

v4f32 multiply(v4f16 a, v4f32 c) { return __builtin_amdgcn_mfma_f32_16x16x16f16(a, a, c, 0, 0, 0); }
float scale(float a, _Bool *flag) { return __builtin_amdgcn_div_scalef(a, a, 1, flag); }
void *packet(void) { return (void *)__builtin_amdgcn_dispatch_ptr(); }

unsigned sum(unsigned x) {
  const int strategy = 1;
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
  return __builtin_amdgcn_wave_reduce_add_u32(x, strategy);
}

_Static_assert(sizeof(__amdgpu_texture_t) == 32, "");

float scale(float a, bool which, private bool *flag) { return __builtin_amdgcn_div_scalef(a, a, which, flag); }
float attribute(uint channel) { return __builtin_amdgcn_interp_mov(0, channel, 0, 0); }
float4 fetch(__amdgpu_texture_t t, int4 s, bool raw) { return __builtin_amdgcn_image_sample_1d_v4f32_f32(15, 0, t, s, raw, 0, 0); }
ulong never(float a) { return __builtin_amdgcn_fcmpf(a, a, 0); }
void unknown_scope(void) { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "device"); }
void variable_scope(constant char *scope) { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, scope); }
void unknown_space(void) { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent", "lds"); }
float two_channels(__amdgpu_texture_t t) { return __builtin_amdgcn_image_load_2d_f32_i32(3, 0, 0, t, 0, 0); }
float mixed(float x) { return __builtin_amdgcn_update_dpp(0, x, 0, 15, 15, false); }
int2 pair(int2 x) { return __builtin_amdgcn_mov_dpp(x, 0, 15, 15, false); }
void misspelled(void) { __builtin_amdgcn_s_barier(); }

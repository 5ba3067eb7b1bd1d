void set_mode(uint bits) { __builtin_amdgcn_s_setreg(0x801, bits); }
void publish(void) { __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local", "global"); }
uint count(volatile global uint *p) { return __builtin_amdgcn_atomic_inc32(p, 9, __ATOMIC_ACQUIRE, "agent"); }
float add(local float *p) { return __builtin_amdgcn_ds_faddf(p, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP, false); }
double shift(double x) { return __builtin_amdgcn_mov_dpp(x, 0x111, 15, 15, true); }
short swap(short x) { return __builtin_amdgcn_mov_dpp8(x, 1); }
float scale(float a, global bool *flag) { return __builtin_amdgcn_div_scalef(a, a, true, flag); }
uint height(void) { return __builtin_amdgcn_workgroup_size_y(); }
void group(void) { __builtin_amdgcn_sched_group_barrier(2, 1, INT_MAX); }

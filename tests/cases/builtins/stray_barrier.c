__attribute__((address_space(3))) __amdgpu_named_workgroup_barrier_t barriers[2];
void join(void) { __builtin_amdgcn_s_barrier_join(&barriers[1]); }
__attribute__((amdgpu_kernel)) void k(void) { join(); }

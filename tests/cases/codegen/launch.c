__attribute__((amdgpu_kernel, amdgpu_flat_work_group_size(1, 64), amdgpu_waves_per_eu(2, 4),
               amdgpu_num_vgpr(32), amdgpu_num_sgpr(48), amdgpu_max_num_work_groups(2)))
void bounded(void) {}

float fract_of(float) __asm("llvm.amdgcn.fract.f32");
__attribute__((overloadable)) float halve(float x) { return x / 2; }
__attribute__((overloadable)) int halve(global int *x) __asm("halve_at");

__attribute__((amdgpu_flat_work_group_size(64, 128), amdgpu_waves_per_eu(2, 4), amdgpu_num_vgpr(64),
               amdgpu_num_sgpr(48), amdgpu_max_num_work_groups(4, 2)))
kernel void k(global int *data) { *data = halve(fract_of(halve(data))); }

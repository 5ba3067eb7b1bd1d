#define global __attribute__((address_space(1)))

__attribute__((amdgpu_kernel)) void k(global int *out, global const int *restrict in, unsigned n) {
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(
      __builtin_assume_aligned(in, 4), 0, n * 4, __builtin_amdcc_raw_buffer_flags());
  __amdcc_buffer const int *p = __builtin_amdcc_buffer_pointer(r);
  *out = p[__builtin_amdgcn_workgroup_id_x() + 1];
}

kernel void bump(global float *sum, float v) {
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(sum, 0, 4, 0x00020000);
  __builtin_amdgcn_raw_ptr_buffer_atomic_fadd_f32(v, r, 0, 0, 0);
}

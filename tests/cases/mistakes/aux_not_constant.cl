static inline uint fetch(__amdgpu_buffer_rsrc_t r, int policy) {
  return __builtin_amdgcn_raw_buffer_load_b32(r, 0, 0, policy);
}
kernel void first(global uint *out, global uint *in) {
  *out = fetch(__builtin_amdgcn_make_buffer_rsrc(in, 0, 64, 0x00020000), 1);
}

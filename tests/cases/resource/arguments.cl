void calls(__amdgpu_buffer_rsrc_t r, global int *g, local int *l, float4 f, int4 words, int n) {
  __builtin_amdgcn_raw_buffer_store_b128(1, r, 0, 0, 0);
  __builtin_amdgcn_raw_buffer_store_b128(f, r, 0, 0, 0);
  __builtin_amdgcn_raw_buffer_store_b32(1, words, 0, 0, 0);
  __builtin_amdgcn_raw_buffer_store_b32(1, r, 0, 0, n);
  __builtin_amdgcn_raw_buffer_store_b32(1, r, 0, 0);
  __builtin_amdgcn_raw_ptr_buffer_load_lds(r, g, 4, 0, 0, 0, 0);
  __builtin_amdgcn_raw_ptr_buffer_load_lds(r, l, 16, 0, 0, 0, 0);
  r = __builtin_amdgcn_make_buffer_rsrc(f, 0, 0, 0);
  n = __builtin_amdgcn_raw_buffer_load_b23(r, 0, 0, 0);
}

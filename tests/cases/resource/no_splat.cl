void store(__buffer_rsrc_t r) {
  __builtin_amdgcn_raw_ptr_buffer_store_v4f32(1.0f, r, 0, 0, 0);
}

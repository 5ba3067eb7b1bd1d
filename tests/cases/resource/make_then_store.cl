_Static_assert(__builtin_types_compatible_p(__buffer_rsrc_t, __amdgpu_buffer_rsrc_t), "one type");
void consume(__buffer_rsrc_t r);

void store_byte(void *base, short stride, int size, int flags, char value, int offset) {
  __buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(base, stride, size, flags);
  consume(r);
  __builtin_amdgcn_raw_ptr_buffer_store_i8(value, r, offset, 0, 0);
}

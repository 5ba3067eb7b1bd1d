typedef __amdgpu_buffer_rsrc_t __attribute__((align_value(8))) pairs;

static void put(__amdgpu_buffer_rsrc_t r __attribute__((align_value(32)))) {
  __builtin_amdgcn_raw_buffer_store_b32(1, r, 64, 0, 0);
}

kernel void direct(__amdgpu_buffer_rsrc_t r __attribute__((align_value(16)))) {
  __builtin_amdgcn_raw_buffer_store_b32(2, r, 64, 0, 0);
}
kernel void by_typedef(pairs r) { __builtin_amdgcn_raw_buffer_store_b32(3, r, 64, 0, 0); }
kernel void inlined(__amdgpu_buffer_rsrc_t r) { put(r); }
kernel void of_base(global char *p __attribute__((align_value(4)))) {
  __builtin_amdgcn_raw_buffer_store_b32(4, __builtin_amdgcn_make_buffer_rsrc(p, 0, 99, 0x31004000), 64, 0, 0);
}

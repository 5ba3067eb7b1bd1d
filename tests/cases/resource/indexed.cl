kernel void reverse(global int2 *in, global int *out) {
  __amdgpu_buffer_rsrc_t from = __builtin_amdgcn_make_buffer_rsrc(in, 8, 3, 0x11004000);
  __amdgpu_buffer_rsrc_t to = __builtin_amdgcn_make_buffer_rsrc(out, 8, 4, 0x11004000);
  int record = get_global_id(0);
  int2 pair = __builtin_amdgcn_struct_ptr_buffer_load_v2i32(from, record, 0, 0, 0);
  __builtin_amdgcn_struct_ptr_buffer_store_i32(pair.x + pair.y + 100, to, 3 - record, 4, 0, 0);
}

kernel void k(global uint4 *data) {
  __amdcc_buffer uint *p = __builtin_amdcc_buffer_pointer(
      __builtin_amdgcn_make_buffer_rsrc(data, 0, 64, 0x31004000));
  p[get_local_id(0)] = 1;
  __atomic_fetch_nand(p, 6, __ATOMIC_RELAXED);
}

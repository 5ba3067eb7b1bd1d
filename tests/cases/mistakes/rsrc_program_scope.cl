global __amdgpu_buffer_rsrc_t saved;
kernel void keep(global uint *in) {
  saved = __builtin_amdgcn_make_buffer_rsrc(in, 0, 64, 0x00020000);
}

#if defined(__GFX9__)
#define WORD3 0x00020000
#elif defined(__GFX10__)
#define WORD3 0x31014000
#else
#define WORD3 0x31004000
#endif
kernel void masked(global uint *out, global uint *in, uint n) {
  uint i = __builtin_amdgcn_workitem_id_x();
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(in, 0, 0x7ffffffe, WORD3);
  out[i] = __builtin_amdgcn_raw_buffer_load_b32(r, i < n ? i * 4 : 0x80000000u, 0, 0);
}

typedef __attribute__((address_space(7))) uint *fat;
kernel void first(global uint *out, global uint *in) {
  fat p = (fat)__builtin_amdgcn_make_buffer_rsrc(in, 0, 1024, 0x00020000);
  *out = p[3];
}

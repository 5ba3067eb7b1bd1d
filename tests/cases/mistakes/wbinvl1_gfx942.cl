kernel void refresh(global int *out, global const int *in) {
  __builtin_amdgcn_buffer_wbinvl1();
  *out = *in;
}

void f(void) {
  __builtin_amdgcn_raw_buffer_load();
  __builtin_amdgcn_ballot();
  __builtin_amdgcn_workitem_id();
  __builtin_amdgcn_readlane_uint();
  __builtin_bswap();
}

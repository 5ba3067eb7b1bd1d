float share(float x) {
  return __builtin_amdgcn_readfirstlane(x); // wrong
}

unsigned long join(unsigned high, unsigned low) {
  return (unsigned long)high << 32 | __builtin_amdgcn_readfirstlane(low); // wrong
}

__amdgpu_buffer_rsrc_t on_the_stack(void) {
  int words[4];
  return __builtin_amdgcn_make_buffer_rsrc(words, 0, sizeof words, 0x31004000); // wrong
}

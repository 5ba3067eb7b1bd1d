void refill(void);

#ifdef BY_ATTRIBUTE
__attribute__((target("block-vgpr-csr")))
#elif defined OPTED_OUT
__attribute__((target("no-block-vgpr-csr")))
#endif
float8 twice(float8 samples) {
  refill();
  return samples + samples;
}

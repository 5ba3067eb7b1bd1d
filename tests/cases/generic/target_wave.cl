__attribute__((target("wavefrontsize64,imaginary"))) kernel void wide(global ulong *mask) {
  *mask = __builtin_amdgcn_ballot_w64(*mask);
}
kernel void narrow(global uint *mask) { *mask = __builtin_amdgcn_ballot_w32(*mask); }

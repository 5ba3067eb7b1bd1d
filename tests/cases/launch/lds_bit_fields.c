struct Bits { unsigned low : 3, flag : 1; };

// A store to a bit-field loads its neighbours, and does not use them.
__attribute__((amdgpu_kernel)) void k(int *out, __attribute__((address_space(3))) struct Bits *bits, int low) {
  bits[0].low = low;
  bits[1].flag = 1;
  __builtin_amdgcn_s_barrier();
  *out = bits[0].low + bits[1].flag;
}

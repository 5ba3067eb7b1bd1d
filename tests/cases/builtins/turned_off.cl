bool mine(ulong mask) { return __builtin_amdgcn_inverse_ballot_w64(mask); }

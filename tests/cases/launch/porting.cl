kernel void lane(global uint *out) { out[get_global_id(0)] = get_global_id(0) % __builtin_amdgcn_wavefrontsize(); }

kernel void nearly(global float *out) { *out = 1 + __builtin_amdgcn_wavefrontsize() / 1048576.0f; }

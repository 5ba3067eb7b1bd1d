#if __AMDGCN_WAVEFRONT_SIZE == 64
#endif
#if defined(__AMDGCN_WAVEFRONT_SIZE__) && __AMDGCN_WAVEFRONT_SIZE__ == 64
#endif
kernel void k(global int *p) { *p = __AMDGCN_WAVEFRONT_SIZE__; }

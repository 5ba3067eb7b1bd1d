#define MAKE(base) __builtin_amdgcn_make_buffer_rsrc(base, 0, 64, 0x31004000)
__amdgpu_buffer_rsrc_t of_generic(void *p) { return MAKE(p); }
__amdgpu_buffer_rsrc_t of_global(global int *p) { return MAKE(p); }
__amdgpu_buffer_rsrc_t of_constant(constant int *p) { return MAKE(p); }
__amdgpu_buffer_rsrc_t of_null(void) { return MAKE(0); }

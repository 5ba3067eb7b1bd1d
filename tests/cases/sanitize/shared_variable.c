static __attribute__((address_space(3), loader_uninitialized)) int tile[4];

__attribute__((noinline)) void set(int at) { tile[at] = 7; }

__attribute__((amdgpu_kernel, no_sanitize("address"))) void exempt(int *out) { set(1), *out = tile[1]; }
__attribute__((amdgpu_kernel)) void k(int at) { set(at); }

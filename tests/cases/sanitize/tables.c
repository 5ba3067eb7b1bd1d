static __attribute__((address_space(3), loader_uninitialized)) int first[2], second[3];

static void set(int at) { second[at] = 1; }

__attribute__((amdgpu_kernel)) void both(int at) { first[at] = 0, set(at); }
__attribute__((amdgpu_kernel)) void one(int at) { set(at); }

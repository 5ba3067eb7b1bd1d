__attribute__((amdgpu_kernel)) void through_null(int *out) {
  int (*volatile function)(void) = 0;
  *out = function();
}

static int endless(int n) { return endless(n + 1) + 1; }
__attribute__((amdgpu_kernel)) void recursion(int *out) { *out = endless(0); }

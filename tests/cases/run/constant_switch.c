__attribute__((amdgpu_kernel)) void k(int *out) {
  switch (2) { case 1: out[0] += 1; case 2: out[0] += 10; case 3: out[0] += 100; break; default: out[0] = -1; }
  switch (7) { case 1: out[1] = 1; default: out[1] += 2; case 3: out[1] += 3; }
  switch (7) { case 1: out[2] = 1; }
  switch (1) { int late; case 0: out[3] = 9; break; case 1: late = 4; out[3] = late; }
  int n = 3;
  switch (1) { case 0: do { out[4] += 1; case 1: out[4] += 10; } while (--n); }
}

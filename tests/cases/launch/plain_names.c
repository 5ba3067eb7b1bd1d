int min(int, int), abs(int);
unsigned max(unsigned, unsigned);
long labs(long);
unsigned long long ullmin(unsigned long long, unsigned long long);
float fminf(float, float), sqrtf(float), erff(float);

__attribute__((amdgpu_kernel)) void k(long *out, int n) {
  out[0] = min(n, 2);
  out[1] = abs(n);
  out[2] = max(n, 2);
  out[3] = labs(n);
  out[4] = ullmin(n, 2);
  out[5] = fminf(n, 2);
  out[6] = sqrtf(n * n);
  out[7] = 100 * erff(n + 4);
}

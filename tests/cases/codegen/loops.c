void work(void);

void loops(int n) {
#pragma unroll 4
  for (int i = 0; i < n; i++) work();
#pragma nounroll
  while (1) work();
}

kernel void k(int n, float x) {
  printf("%*d|%d\n", 3, n, n);
  printf("%.*f\n", n, x);
  printf("%8.3f * %d%%*\n", x, n);
}

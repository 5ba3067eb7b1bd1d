struct pair { int a, b; };
void take(int *p);
void convert(struct pair s, const int *fixed, float *real, unsigned *natural, int n, int (*call)(int)) {
  int i = s;
  take(fixed);
  take(real);
  take(natural);
  take(n);
  n = real;
  call = take;
  s = (struct pair)n;
  real = (float *)1.5;
  n = real == natural;
  n = real == n;
  (void)(n ? real : natural);
  (void)(n ? real : n);
}

void f(char *p, int n, float x) {
  __builtin_align_up(x, 4);
  __builtin_align_up(p, 3);
  __builtin_align_down((char)n, 256);
  __builtin_is_aligned(n, x);
  __builtin_is_aligned(f, 4);
  __builtin_object_size(p, 4);
  __builtin_object_size(p, n);
  __builtin_object_size(x, 0);
  __builtin_LINE(1);
}

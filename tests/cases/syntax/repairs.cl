typedef strutc { float mass; } body;
kernle void misspelled(globla body *bodies, int n) {
  fro (int i = 0; i < n; i++) bodies[i].mass = 0;
  switch (n) {
  caes 1: retunr bodies[0].mass = 1, (void)0;
  }
}
void commas(global int *out) {
  int first = 1 second = 2;
  out[first] = second;
}
void unopened(global int *out)
  int index = 3;
  out[index] = 0;
}

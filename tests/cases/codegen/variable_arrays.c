void use(void *);

long sizes(int rows, int columns) {
  int grid[rows][columns][2];
  rows = columns = 0;
  return sizeof grid + 1000 * ((char *)&grid[1][2][1] - (char *)grid);
}

long three_by_five(void) { return sizes(3, 5); }

void freed_by_goto(int n) {
again:;
  char bytes[n];
  use(bytes);
  if (--n) goto again;
}

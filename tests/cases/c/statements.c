int statements(int n, float x) {
  break;
  continue;
  case 1: n++;
  switch (x) {}
  switch (n) {
  case 1: case 2 ... 4:
  case 1:
  case n:
  default:
  default: break;
  }
  goto nowhere;
  goto inside;
  { int room[n]; inside: room[0] = 1; }
again: n++;
again:
  return;
}
void nothing(void) { return 1; }

#define EITHER(a, b, c) a && b || c

int loud(int a, int b, int c) {
  if (a = b) c++;
  while (a |= b) c++;
  if ((a == b)) c++;
  c += a & b == 1;
  c += a << b + 1;
  c += !a == b;
  c += !a & 4;
  c += a + (b < c) ? 1 : 2;
  c += a | (b < c) ? 1 : 2;
  if (a)
    if (b) c++;
    else c--;
  return c;
}

int with_wall(int a, int b, int c) {
  c += a && b || c;
  return a & b | c;
}

int quiet(int a, int b, int c) {
  if ((a = b)) c++;
  c += (a & b) == 1;
  c += a == 1 & b == 2 & c == 3;
  c += a << (b + 1);
  c += !a == !b;
  c += (a < b) | (b < c) ? 1 : 2;
  c += a + b ? 1 : 2;
  c += EITHER(a, b, c);
  c += a || b && "a reason";
  if (a)
    if (b) c++;
    else c--;
  else c = 0;
  return c;
}

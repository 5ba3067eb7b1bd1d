struct pair { int first, second; unsigned flag : 1; };
struct fixed { const int id; };
int add(int a, int b);
void misuse(struct pair s, struct pair *p, struct fixed f, float x, const int n, int *q, struct hidden *h) {
  int array[2];
  x = x % 2;
  x = ~x;
  if (s) return;
  n = 1;
  array = q;
  f = f;
  x + 1 = 2;
  q = &s.flag;
  q = &1;
  x = *x;
  x = q[x];
  x = s.frist;
  x = p.first;
  x = s->first;
  x = n.first;
  x = n(1);
  x = add(1);
  x = add(1, 2, 3);
  x = sizeof s.flag;
  h++;
  x = 0 < x < 1;
  x = _Generic(x, int: 1);
  x = _Generic(x, float: 1, float: 2);
}

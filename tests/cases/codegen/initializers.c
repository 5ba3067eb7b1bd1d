#include "check.h"

struct Point { int x, y; };
struct Shape { char name[8]; struct Point corners[3]; unsigned kind : 4; };

static int id(int x) { return x; }
static struct Shape named(char c) { return (struct Shape){{c}}; }

int test(void) {
  struct Shape s = {"tri", {[1] = {id(1), 2}, {.y = id(3)}}, id(19)};
  CHECK(s.name[2] == 'i' && s.name[7] == 0 && s.kind == 3);
  CHECK(s.corners[0].x == 0 && s.corners[1].x == 1 && s.corners[2].x == 0 && s.corners[2].y == 3);
  struct Point p = {1, 2}, q;
  p = (struct Point){p.y, p.x};
  CHECK(p.x == 2 && p.y == 1);
  struct Point r = q = id(0) ? (struct Point){0} : p;
  CHECK(r.x == 2 && q.y == 1);
  int mostly_zero[100] = {[50] = 7};
  CHECK(mostly_zero[49] == 0 && mostly_zero[50] == 7);
  int sum = 0;
  for (int i = 0; i < 3; i++) sum += (int[]){1, 2}[0]++;
  CHECK(sum == 3);
  CHECK(({ struct Point inner = {5, 6}; inner; }).y == 6);
  CHECK((id(1) ? named('a').name : named('b').name)[0] == 'a');
  return 42;
}

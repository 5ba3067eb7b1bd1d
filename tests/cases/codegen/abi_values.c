#include "check.h"

struct Three { char a, b, c; };
struct Flag { _Bool on; };
struct Mixed { char c; double d; short s[2]; };
struct Large { int a[20]; };

static struct Three rotate(struct Three t) { return (struct Three){t.b, t.c, t.a}; }
static struct Flag flip(struct Flag f) { f.on = !f.on; return f; }
static struct Mixed bump(struct Mixed m) { m.c++, m.d *= 2, m.s[1]--; return m; }
static struct Large swap_ends(struct Large l) { return (struct Large){{[0] = l.a[19], [19] = l.a[0]}}; }
static int spoil(struct Large l) { return l.a[0] = 9; }

int test(void) {
  struct Three t = {1, 2, 3};
  t = rotate(rotate(t));
  CHECK(t.a == 3 && t.b == 1 && t.c == 2);
  CHECK(flip((struct Flag){0}).on);
  struct Mixed m = bump((struct Mixed){1, 1.5, {4, 5}});
  CHECK(m.c == 2 && m.d == 3 && m.s[0] == 4 && m.s[1] == 4);
  struct Large l = {{[0] = 1, [19] = 2}};
  l = swap_ends(l);
  CHECK(l.a[0] == 2 && l.a[19] == 1);
  CHECK(spoil(l) == 9 && l.a[0] == 2);
  CHECK(swap_ends(l).a[19] == 2);
  return 42;
}

#include "check.h"

struct Bits { int a : 3; unsigned b : 9; char c; long d : 40; _Bool e : 1; };
union Either { char c; int i; struct { short low, high; } halves; };
struct Tail { int n; short items[]; };
struct Node { const struct Node *next; union Either value; };

static const struct Bits bits = {-2, 300, 7, -5, 1};
static const union Either unions[] = {{1}, {.i = 0x20003}, {.halves.high = 4}};
static const struct Tail tail = {2, {8, 9}};
static const struct Node ring = {&ring, {.c = 5}};
static const int sparse[1 << 24] = {[3] = 1, [1 << 23] = 2};
static const char exact[2] = "ab", roomy[200] = "ab";
static const int *const inside = &sparse[3];
static const __int128 wide = (__int128)3 << 100;

static int at(const int *p, int i) { return p[i]; }

int test(void) {
  struct Bits b = bits;
  CHECK(b.a == -2 && b.b == 300 && b.c == 7 && b.d == -5 && b.e);
  const union Either *u = unions;
  CHECK(u[0].c == 1 && u[1].halves.low == 3 && u[1].halves.high == 2 && u[2].i == 0x40000);
  const struct Tail *t = &tail;
  CHECK(t->items[t->n - 1] == 9);
  const struct Node *n = &ring;
  CHECK(n->next->next->value.c == 5);
  CHECK(at(sparse, 2) == 0 && at(sparse, 1 << 23) == 2 && at(sparse, (1 << 24) - 1) == 0 && at(inside, 0) == 1);
  const char *e = exact, *r = roomy;
  CHECK(e[1] == 'b' && r[1] == 'b' && r[199] == 0);
  const __int128 *w = &wide;
  CHECK(*w >> 100 == 3);
  return 42;
}

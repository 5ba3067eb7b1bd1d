struct Pair { int *p; int x, y; };
struct Large { int a[20]; };
int variadic(int, ...);
int unprototyped();
struct Large by_reference(struct Large);
__attribute__((noreturn)) void stop(void);

void calls(struct Pair pair, struct Large large, short (*pointer)(short)) {
  variadic(1, pair, 1.5f, (char)2);
  unprototyped(1.5f, pair);
  by_reference(large);
  pointer(3);
  stop();
}

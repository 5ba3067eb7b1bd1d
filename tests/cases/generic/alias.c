static int twice(int x) { return 2 * x; }
int first(int) __attribute__((alias("twice")));
__attribute__((overloadable, weak, alias("first"))) unsigned second(unsigned);
int counter = 1;
extern int other __attribute__((alias("counter")));

int user(void) { return first(other) + second(1); }

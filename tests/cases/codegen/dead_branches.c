int never(void);
int live(void);

int f(void) {
  if (sizeof(int) == 8) never();
  if (0) switch (live()) { case 1: never(); }
  while (0) never();
  if (1 || never()) live();
  return (0 && never()) + (1 ? live() : never());
}

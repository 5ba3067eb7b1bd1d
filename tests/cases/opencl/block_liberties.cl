int choose(int which) {
  int (^one)(void) = ^{ return 1; };
  return which ? one() : ^{ if (which) return 2; }();
}

void *address(void) { return (void *)^{}; }

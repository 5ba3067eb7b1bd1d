#include "unused.h"
static int variable;
static const int constant = 1;
static int function(void) { return 1; }

__attribute__((unused)) static int marked(void) { return 1; }
static int measured(void) { return 1; }
int exported;

int f(int parameter) {
  int never, only_set, counted = 0;
  static int local_static;
  only_set = 1;
  counted++;
  int sized, cast, chained, __attribute__((unused)) excused;
  (void)cast;
  return sizeof(sized) + sizeof(measured()) + (chained = 1);
}

#include "expect.h"

CALLED int interpret(const char *program) {
  static void *const actions[] = {&&stop, &&add, &&twice};
  int value = 0;
  goto *actions[*program++];
add:
  value += *program++;
  goto *actions[*program++];
twice:
  value *= 2;
  goto *actions[*program++];
stop:
  return value;
}

CALLED int relative(int which) {
  static const int offsets[] = {&&first - &&first, &&second - &&first};
  goto *(&&first + offsets[which]);
first:
  return 10;
second:
  return 20;
}

TEST {
  EXPECT(interpret("\1\5\2\1\3\2") == 26 && interpret("") == 0);
  EXPECT(relative(one) == 20 && relative(one - 1) == 10);
}

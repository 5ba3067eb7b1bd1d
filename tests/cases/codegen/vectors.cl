#include "check.h"

int test(void) {
  int2 pair = (int2)(2, 3);
  int4 v = (int4)(1, pair, 4);
  CHECK(v.x == 1 && v.y == 2 && v.z == 3 && v.w == 4);
  v.wx = v.xw;
  v.hi.x += 10;
  CHECK(v.x == 4 && v.y == 2 && v.z == 13 && v.w == 1);
  int4 larger = v > 3;
  CHECK(larger.x == -1 && larger.y == 0 && (!v).x == 0 && (v && larger).z == -1);
  int4 mask = (int4)(-1, 1, 0, INT_MIN), picked = mask ? v : -v;
  CHECK(picked.x == 4 && picked.y == -2 && picked.z == -13 && picked.w == 1);
  int3 three = v.xyz;
  three.hi = (int2)(7, 8);
  CHECK(three.z == 7 && as_int4(three).y == 2 && as_int3(v).z == 13);
  int count = 33;
  uchar2 bytes = (uchar2)(1, 128);
  CHECK(pair.x << count == 4 && (bytes << (uchar2)9).x == 2 && as_ushort(bytes) == 0x8001);
  v[count - 31] = 5;
  CHECK(v.z == 5 && v.wzyx[count - 32] == 5);
  return 42;
}

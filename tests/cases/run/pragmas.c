#include "expect.h"

#pragma pack(push, outer, 1)
struct tight { char a; long b; };
#pragma pack(push, 2)
#pragma pack(push, 4)
#pragma pack(pop)
struct pairs { char a; long b; };
#pragma pack(pop, outer)
struct natural { char a; long b; };
#pragma pack(push)
#pragma pack(pop, 4)
struct words { char a; long b; };
#pragma pack()

TEST {
  struct tight packed[2] = {{1, -2}, {3, 4}};
  EXPECT(sizeof packed == 18 && packed[one].b == 4 && packed[one - 1].b == -2);
  EXPECT(sizeof(struct pairs) == 10 && sizeof(struct natural) == 16 && sizeof(struct words) == 12);

  int sum = 0;
#pragma clang loop vectorize_width(4) interleave_count(2)
  for (int i = 0; i < 101 * one; i++) sum += i ^ 1;
  EXPECT(sum == 5051);
}

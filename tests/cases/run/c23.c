#include "expect.h"
#include <limits.h>
#include <stdarg.h>
#include <stdckdint.h>
#include <stddef.h>
#include <stdint.h>

#if !true || 1'000 != 1000 || __STDC_VERSION__ != 202311L
#error
#endif

constexpr int count = 0b1'00;
constexpr struct { int wait; float scale; } tuning = {2, 0.5};
struct node { int value; struct node *next; };
struct node { int value; struct node *next; };
enum color : unsigned char { red, green };
enum color : unsigned char { red, green = 1 };
static auto inferred = 1.5f;
alignas(16) static char aligned[count];

static_assert(IS(true, bool) && IS(nullptr, nullptr_t) && IS(inferred, float) && IS(u8'a', unsigned char));
static_assert(IS(u8"a"[0], unsigned char) && IS((typeof_unqual(const int) *)0, int *));
static_assert(sizeof "??=" == 4 && INT_WIDTH == 32 && UINT64_WIDTH == 64 && _Countof(aligned) == 4);
static_assert(tuning.wait == 2 && nullptr == nullptr);
static_assert(__builtin_types_compatible_p(int(), int(void)));

CALLED int first(...) {
  va_list list;
  va_start(list);
  return va_arg(list, int);
}

CALLED nullptr_t counted(int *calls, int) { ++*calls; return nullptr; }

TEST {
  int calls = 0, sum;
  auto pointer = &one;
  const auto *viewed = pointer;
  int *none = counted(&calls, 0);
  __attribute__((address_space(3))) int *in_lds = nullptr;
  EXPECT(none == nullptr && !in_lds && pointer != nullptr && !counted(&calls, 0) && calls == 2);
  EXPECT(nullptr == 0 && (one ? nullptr : pointer) == 0 && IS(viewed, const int *) && *viewed == 1);
  EXPECT(first(41 + one, 2) == 42 && 0xff'ff == 65'535 && 1'0.2'5 == 10.25 && u8'\xff' == 255);
  EXPECT(ckd_add(&sum, INT_MAX, one) && sum == INT_MIN && !ckd_mul(&sum, 6, 7) && sum == 42);

  __builtin_amdgcn_s_sleep(count);
  struct node tail = {};
  {
    struct node { int value; struct node *next; } head = {5, &tail};
    tail = head;
  }
  EXPECT(tail.next->value == 5);

  sum = 0;
  for (int round = 0; round < 2; round++) {
    int varying[count + one] = {};
    sum += varying[count] + _Countof(varying);
    varying[count] = 100;
  }
  char text[] = u8"é";
  EXPECT(sum == 10 && sizeof text == 3);
}

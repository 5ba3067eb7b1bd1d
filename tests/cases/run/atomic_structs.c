#include "expect.h"
#include <stdatomic.h>

typedef struct { int index; float value; } pair;
typedef struct { char low, high; } bytes;
_Atomic pair best;
struct { char tag; _Atomic bytes both; } holder;
_Atomic _Complex float sum;

TEST {
  atomic_init(&best, ((pair){one, 2.5}));
  pair seen = best, stale = {0, 0};
  EXPECT(seen.index == 1 && seen.value == 2.5);
  EXPECT(!atomic_compare_exchange_strong(&best, &stale, ((pair){7, 8})) && stale.value == 2.5);
  EXPECT(atomic_compare_exchange_strong(&best, &stale, ((pair){7, 8})) && atomic_load(&best).index == 7);
  EXPECT(atomic_exchange(&best, seen).value == 8 && atomic_load(&best).index == 1);

  holder.both = (bytes){3, 4};
  EXPECT(sizeof holder == 4 && atomic_load(&holder.both).high == 4);

  sum = one;
  EXPECT((sum += 2.0fi) == 1 + 2.0fi && sum == 1 + 2.0fi);
}

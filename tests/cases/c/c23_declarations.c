int table [[maybe_unused]] [2] [[]] [3];
void stop [[noreturn]] (void);
static_assert(sizeof table == 24);

struct [[packed]] loose { char c; int i; };
struct [[other::packed]] also_loose { char c; int i; };
struct [[gnu::packed]] tight { char c; int i; };
static_assert(sizeof(struct loose) == 8 && sizeof(struct also_loose) == 8 && sizeof(struct tight) == 5);

typedef char spaced __attribute__((aligned(16)));
typedef char spaced;
static_assert(alignof(spaced) == 16);

char text[] = {("abc")};
static_assert(sizeof text == 4);

enum level { LOW } outer;
void f(void) {
  enum : char { SMALL };
  for (static_assert(sizeof SMALL == 1); 0;) {}
  enum level { LOW };
  static_assert(_Generic(outer, enum level: 1, default: 0));
  {
    enum level { LOW = 1 };
    static_assert(_Generic(outer, enum level: 0, default: 1));
  }
}

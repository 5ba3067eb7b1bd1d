struct later;
struct later object;
int negative[-1];
int length;
int sized[length];
char huge[1ul << 62];
int returns_array(void)[2];
void takes_void(int a, void b);
restrict int number;
struct flexible { int rest[]; int last; };
struct bits { int wide : 33; };
struct fraction { float f : 3; };
enum small : unsigned char { BIG = 256 };
typedef int *pointers __attribute__((ext_vector_type(4)));
int crooked __attribute__((aligned(3)));
_Static_assert(sizeof(int) == 8, "ints are wide");
_Static_assert(length, "not constant");
inline int variable;
register int global;
no_type;
int unknown __attribute__((shiny));
int tentative[];
int;
void defined(int a[*]) {}
void late(float x) {
  x += 1;
#pragma STDC FP_CONTRACT OFF
}

struct pair { int a, b; } pair;
union either { int a; float b; } either;
enum colour { RED } colour;
int array[2], __attribute__((vector_size(8))) vector;
void function(void);
#define CLASS(x, number) _Static_assert(__builtin_classify_type(x) == number, "")
CLASS('a', 1); CLASS(colour, 1); CLASS((_Bool)1, 4); CLASS(array, 5); CLASS(function, 5);
CLASS(function(), 0); CLASS(1.0f, 8); CLASS(1.0i, 9); CLASS(pair, 12); CLASS(either, 13);
CLASS((_BitInt(3))1, 18); CLASS(vector, 19);

#define HERE __builtin_COLUMN()
_Static_assert(__builtin_LINE() == 12 && __builtin_COLUMN() == 42 && HERE == 70, "");
#line 100 "some/where.c"
_Static_assert(__builtin_LINE() == 100, "");
_Static_assert(__builtin_strcmp(__builtin_FILE(), "some/where.c") == 0, "");
_Static_assert(__builtin_strcmp(__builtin_FILE_NAME(), "where.c") == 0, "");
void named(void) { _Static_assert(__builtin_strcmp(__builtin_FUNCTION(), "named") == 0, ""); }

_Static_assert(0.5, "any scalar will do");
_Static_assert(__GNUC__ == 4 && __GNUC_STDC_INLINE__ && __GCC_ATOMIC_INT_LOCK_FREE == 2, "");
_Static_assert(__has_builtin(memcpy) && !__has_builtin(read_pipe) && !__has_builtin(to_global), "");
_Static_assert(_Generic(__builtin_creall(1.0i), long double: 1), "");

int rounding(void) { return __builtin_flt_rounds(); }

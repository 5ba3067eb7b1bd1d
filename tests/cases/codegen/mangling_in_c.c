#define OVERLOAD __attribute__((overloadable)) void
OVERLOAD f(_Float16 a, __bf16 b, long double c, long long d, __int128 e, unsigned __int128 g) {}
OVERLOAD f(int (*a)(int, ...), int (*b)(int, ...), const int *c, const int (*d)[2]) {}
OVERLOAD f(__attribute__((address_space(1))) int *a, void *b, ...) {}
static OVERLOAD own(int a) {}
void use(void) { own(1); }

#define QUOTE(a) #a
#define EXPAND(a) QUOTE(a)
#define CALL(f, ...) f(0 __VA_OPT__(,) __VA_ARGS__)
#define SELF SELF + 1
EXPAND(__LINE__)
CALL(g);
CALL(g, 1);
SELF

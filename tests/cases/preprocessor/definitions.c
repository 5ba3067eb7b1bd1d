#define defined 1
#define TWICE(a, a) a
#define LEADING ## x
#define QUOTE(a) #b
#define NESTED(...) __VA_OPT__(__VA_OPT__(x))
#define TIGHT+1
#define SIZE 1
#define SIZE 1
#define SIZE 2
#undef __FILE__

#define PAIR(a, b) a b
#define JOIN(a, b) a##b
PAIR(1)
PAIR(1, 2, 3)
JOIN(+, /)
PAIR(1,

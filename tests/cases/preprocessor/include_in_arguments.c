#define SAME(a) a
SAME(
#include <stddef.h>
)

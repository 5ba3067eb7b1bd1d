#pragma GCC system_header
#include_next <stddef.h>

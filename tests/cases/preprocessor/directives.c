#defin A 1
#undef A B
#ifdef
#endif
#line x
#include nothing
#error stop here
#warning go on
#pragma message "hello"
#pragma GCC error "and here"

#endif
#if 1
#else
#elif 1
#endif
#if 1 / 0
#endif
#if HAS(x)
#endif
#if (1
#endif
#ifndef NEVER_CLOSED

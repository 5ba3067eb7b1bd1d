#if UNKNOWN
#endif
#if true
#endif
#if defined(UNKNOWN) && UNKNOWN
#endif

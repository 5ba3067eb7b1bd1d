static inline int offered(void) { return 1; }
static const int offered_constant = 1;

_Complex float z;
_BitInt(7) narrow;
void jump(void *p) { goto *p; }
void release(int *p); void scoped(void) { int x __attribute__((cleanup(release))); }

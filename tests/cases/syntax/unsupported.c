_Complex float z;
_BitInt(7) narrow;
int old(a, b) int a, b; { return a + b; }
void jump(void *p) { goto *p; }
void release(int *p); void scoped(void) { int x __attribute__((cleanup(release))); }

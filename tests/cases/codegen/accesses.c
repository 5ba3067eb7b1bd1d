struct __attribute__((packed)) Packed { char c; int i; short a[2]; };
struct Aligned { char c; int i __attribute__((aligned(16))); };
struct Device { volatile int status; int data[4]; };
typedef int loose __attribute__((aligned(1)));

int packed(struct Packed *p, int n) { return p->i + p->a[n]; }
int aligned(struct Aligned *p) { return p->i; }
int lowered(loose *p) { return *p; }
void discarded(struct Device *p) { p->status; }
void copied(volatile struct Device *p, struct Device *q) { *q = *p; }
void *promised(void *p) { return __builtin_assume_aligned(p, 64); }

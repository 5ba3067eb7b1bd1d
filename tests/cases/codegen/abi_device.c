typedef float float32 __attribute__((ext_vector_type(32)));
struct Empty {};
struct Flag { _Bool on; };
struct Wrapped { struct { int *p[1]; } inner; };
struct Two { char a, b; };
struct Three { char a, b, c; };
struct Six { short a[3]; };
struct Nested { struct Six x; float y[2]; };
struct Bits { int a : 3, b : 20; long c : 40; int d, e; };
struct Clipped { int a : 3; unsigned b : 9; char c; long d : 40; _Bool e : 1; };
struct __attribute__((packed)) Packed { char c; int a, b, d; };
struct Aligned { int a __attribute__((aligned(32))); int b; };
struct Flexible { int n; int a[]; };
struct Large { int a[17]; };
union Either { int a[4]; float f; };

void extended(_Bool a, char b, unsigned short c, int d, _Float16 e, __int128 f) {}
void ignored(struct Empty a, int b) {}
void only_element(struct Flag a, struct Wrapped b) {}
void small(struct Two a, struct Three b, struct Six c) {}
void flattened(struct Nested a, struct Bits b, union Either c) {}
void clipped(struct Clipped a) {}
void padded(struct Packed a, struct Aligned b) {}
void over_budget(struct Large a, struct Packed b) {}
void budget_spent(float32 a, struct Packed b, struct Six c) {}
void flexible(struct Flexible a) {}

char gives_char(void) { return 0; }
struct Empty gives_empty(void) { return (struct Empty){}; }
struct Flag gives_flag(void) { return (struct Flag){1}; }
struct Three gives_three(void) { return (struct Three){1, 2, 3}; }
struct Packed gives_packed(void) { return (struct Packed){1}; }
struct Large gives_large(void) { return (struct Large){{1}}; }

__attribute__((amdgpu_kernel)) void launched(char a, struct Wrapped b, struct Six c, int *restrict d) {}

struct A { int x, y; };
struct B { int x; };
union U { int i; float f; };
typedef float __attribute__((may_alias)) any_float;

int types(int *i, float *f) { *i = 1; *f = 0; return *i; }
int fields(struct A *a, struct B *b) { a->x = 2; b->x = 0; return a->x; }
int pointers(int **a, float **b) { *a = 0; *b = (float *)8; return *a ? 0 : 3; }
int signs(int *i, unsigned *u) { *i = 4; *u = 0; return *i; }
int bytes(int *i, char *c) { *i = 5; *c = 0; return *i; }
int unions(int *i, union U *u) { *i = 6; u->f = 0; return *i; }
int exempt(int *i, any_float *f) { *i = 7; *f = 0; return *i; }

typedef _Complex float cf;
typedef _Complex double cd;
struct wrapped { _BitInt(7) a; };

cf small(cf a, _Complex char b) { return a; }
cd large(cd a) { return a; }
_BitInt(7) narrow(unsigned _BitInt(9) a, _BitInt(33) b) { return a; }
struct wrapped wrap(struct wrapped a) { return a; }
__attribute__((overloadable)) void o(cf a, cf b, _BitInt(7) c, _BitInt(7) d, typeof(nullptr) e) {}
__attribute__((amdgpu_kernel)) void k(cf a, _BitInt(100) b) {}
union __attribute__((transparent_union)) either { int *a; long *b; };
__attribute__((internal_linkage, used)) void first(union either a) {}

struct bits { char a; int b : 3; int : 0; unsigned long c : 40; short : 2; _Bool d : 1; };
struct __attribute__((packed)) tight { char a; long b; int c : 20; };
typedef struct { char tag; union { int i; struct { char x; double y; }; }; } nested;
typedef int loose __attribute__((aligned(2)));
typedef float float3 __attribute__((ext_vector_type(3)));
union resource { __amdgpu_buffer_rsrc_t whole; char first; };
struct open { short count; float3 items[]; };

_Static_assert(sizeof(struct tight) == 12 && sizeof(nested) == 24, "");
_Static_assert(_Alignof(union resource) == 16 && sizeof(struct open) == 16, "");

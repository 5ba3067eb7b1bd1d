typedef float real;
typedef const global float *input;
typedef struct { int a; float b; } Pair;
typedef const int fixed;
typedef write_only image3d_t volume;
struct Node { int next; };
enum Mode { FAST };

__attribute__((reqd_work_group_size(8, 4, 1), work_group_size_hint(1, 2, 3), vec_type_hint(int4)))
kernel void all(input a, local volatile real *restrict b, constant uint4 *c, Pair d, global struct Node *e,
                enum Mode f, unsigned g, signed char h, global fixed *i, global float (*j)[3],
                read_only image2d_t k, volume l, sampler_t m, global unsigned *global *n,
                global char2 (*o)[3][8]) {}

// Every assertion follows from C17 and the AMDGPU ABI, so the file has no diagnostic.
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#define CHECK(condition) _Static_assert(condition, #condition)
#define IS(expression, type) CHECK(_Generic((expression), type: 1, default: 0))

CHECK(-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4);
CHECK((-1 < 1u) == 0 && (-1L < 1u) == 1);
CHECK((unsigned char)300 == 44 && (signed char)200 == -56 && (_Bool)0.5 == 1);
CHECK((int)-2.9 == -2 && UINT_MAX + 1 == 0 && '\xff' == -1);
CHECK((0 && 1 / 0) == 0 && (1 ? 2 : 1 / 0) == 2 && (0 ?: 3) == 3);
CHECK(((unsigned __int128)1 << 127) / ((unsigned __int128)1 << 126) == 2);
CHECK(0.1f + 0.2f == 0.3f && 0.1 + 0.2 != 0.3 && 0x1.8p1 == 3);
CHECK((_Float16)2049 == 2048 && (__bf16)257 == 256 && (float)16777217 == 16777216);
CHECK(__builtin_popcount(0xf0) == 4 && __builtin_clz(1) == 31 && __builtin_bswap16(0x1234) == 0x3412);

IS(2147483648, long);
IS(0x80000000, unsigned);
IS(1ll + 1ul, unsigned long long);
IS((char)1 + (short)1, int);
IS(1 << 1ul, int);
IS(1 ? 1 : 1.0f, float);
IS("text", char *);
IS((__fp16)1 + (__fp16)1, float);
IS((_Float16)1 + 1, _Float16);
IS(1 ? (const int *)0 : (volatile void *)1, const volatile void *);

struct bits { char c; int low : 3, : 0, high : 30; long wide : 40; };
struct __attribute__((packed)) tight { char c; int i; short s : 9; };
struct roomy { char c; _Alignas(32) int i; };
struct nested { char c; union { short s; struct { char x, y; }; }; int rest[]; };
#pragma pack(push, 2)
struct capped { char c; long l; };
#pragma pack(pop)
CHECK(sizeof(struct bits) == 16 && sizeof(struct tight) == 7 && sizeof(struct roomy) == 64);
CHECK(offsetof(struct nested, y) == 3 && offsetof(struct nested, rest[2]) == 12);
CHECK(offsetof(struct capped, l) == 2 && _Alignof(struct capped) == 2);
CHECK((size_t)&((struct roomy *)0)->i == 32);
IS(+((struct bits *)0)->wide, long);
IS(+((struct { unsigned u : 31; } *)0)->u, int);

enum plain { A, B = 5, C };
enum wide { LOW = -1, HIGH = 0x100000000 };
enum __attribute__((packed)) tiny { SMALL = 255 };
CHECK(C == 6 && sizeof(enum plain) == 4 && sizeof(enum wide) == 8 && sizeof(enum tiny) == 1);

int sparse[] = {[4] = 1, 2, [1] = 3};
int rows[][2] = {1, 2, 3};
struct { char name[4]; int id; } table[] = {"ab", 1, {"c"}, [3].id = 2};
CHECK(sizeof sparse == 24 && sizeof rows == 16 && sizeof table == 32 && sizeof L"ab" == 12);

typedef float float3 __attribute__((ext_vector_type(3)));
typedef __attribute__((address_space(3))) int *lds_pointer;
CHECK(sizeof(float3) == 16 && _Alignof(float3) == 16 && sizeof(lds_pointer) == 4);
CHECK(__builtin_types_compatible_p(int[], int[3]) && !__builtin_types_compatible_p(char, signed char));

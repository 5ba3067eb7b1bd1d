#define IN_MODE(type, name) __attribute__((mode(name))) typedef type name##_t
#define IS(name, type) _Static_assert(__builtin_types_compatible_p(name##_t, type), "")
#define VECTOR(type, bytes) type __attribute__((vector_size(bytes)))

IN_MODE(_Complex float, DC); IS(DC, _Complex double);
IN_MODE(_Complex double, __SC__); IS(__SC__, _Complex float);
IN_MODE(_Complex float, HC); _Static_assert(sizeof(HC_t) == 4, "");
IN_MODE(double, HF); IS(HF, __fp16);
IN_MODE(_Complex float, DF); IS(DF, double);
IN_MODE(unsigned, unwind_word); IS(unwind_word, unsigned long);
IN_MODE(double, V4SF); IS(V4SF, VECTOR(float, 16));
IN_MODE(unsigned, V16QI); IS(V16QI, VECTOR(unsigned char, 16));

// A vector keeps its size.
typedef VECTOR(int, 16) ints;
IN_MODE(ints, HI); IS(HI, VECTOR(short, 16));

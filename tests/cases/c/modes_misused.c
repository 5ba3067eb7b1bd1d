typedef float not_complex __attribute__((mode(DC)));
typedef _Complex int not_floating __attribute__((mode(SC)));
typedef int not_a_float __attribute__((mode(V4SF)));
typedef int three_lanes __attribute__((mode(V3SI)));
typedef _Complex float too_wide __attribute__((mode(XC)));
typedef _BitInt(7) precise __attribute__((mode(DI)));
typedef enum { A } lanes_of_enum __attribute__((mode(V2DI)));
enum __attribute__((mode(V2DI))) in_lanes { B };

// A test counts its checks in `out[0]`, and puts the line of the first that fails in `out[1]`.
#define EXPECT(...) (out[0]++, (__VA_ARGS__) || out[1] ? 0 : (out[1] = __LINE__))
#define IS(value, type) _Generic((value), type: 1, default: 0)
#define TEST __attribute__((amdgpu_kernel)) void test(int *out, int one)
#define CALLED __attribute__((noinline)) static

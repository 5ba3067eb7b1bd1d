#define HAS(name, bytes) _Static_assert(__alignof__(name) == bytes, "")

_Alignas(long[]) char as_unknown_length; HAS(as_unknown_length, 8);
_Alignas(void(void)) char as_function; HAS(as_function, 4);
_Alignas(1) _Alignas(8) int strictest; HAS(strictest, 8);
_Alignas(1) int with_attribute __attribute__((aligned(8))); HAS(with_attribute, 8);
_Alignas(0) int natural; HAS(natural, 4);
extern _Alignas(1) int incomplete[];

int length(void);
void use(void *);

void f(int n) {
  typedef long row[n];
  _Alignas(row) char as_row; HAS(as_row, 8);
  // The length is not evaluated.
  _Alignas(double[n][length()]) char as_matrix; HAS(as_matrix, 8);
  _Alignas(64) int array[n];
  use(array);
}

typedef float four __attribute__((ext_vector_type(4)));
typedef struct node {
  unsigned low : 3, high : 9;
  const struct node *next;
  enum side { LEFT = -1, RIGHT = 4 } side;
  union { four lanes; short grid[2][3]; };
} node;
int counter = 1;

int visit(node *restrict list, int count) {
  static int calls;
  int row[count];
  __amdgpu_buffer_rsrc_t resource;
  {
    volatile int count = list->low;
    row[0] = count + ++calls;
  }
  return row[0];
}

__attribute__((amdgpu_kernel)) void k(void) {
  static __attribute__((address_space(3))) int shared[4];
  shared[0] = __FILE__[0];
}

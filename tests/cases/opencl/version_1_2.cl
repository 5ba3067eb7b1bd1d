int counter;
void generic_pointer(generic int *p);
void images(read_write image2d_t image);
void restrictions(global int *g, int n) {
  int *p = g;
  static int calls;
  register int fast;
  int room[n];
  n = work_group_all(n);
}
struct bits { int flag : 1; };
void variadic(int n, ...);
void (*callback)(void);
typedef int number;
typedef int number;
float red(float4 colour) { return colour.r; }

struct pair { int a, b; };
int source;
int copied = source;
int listed[2] = {1, 2, 3};
char text[2] = "long";
int bare[2] = 1;
struct pair named = {.c = 1};
struct pair indexed = {[0] = 1};
int past[2] = {[2] = 1};
typedef int number = 1;
void automatic(int n) {
  int room[n] = {1};
  extern int outer = 1;
}
struct row { int length; int cells[]; };
struct row rows[1] = {{1, {2}}};
struct { long low : 8; } packed = {(long)&source};

int total;
long total;
static int hidden;
int hidden;
int twice = 1;
int twice = 2;
struct shape { int sides; };
union shape *wrong;
struct shape { int corners; };
typedef int number;
typedef float number;
int defined(void) { return 0; }
int defined(void) { return 1; }
enum { ONE, ONE };
struct pair { int a; struct { int a; }; };
int uses(int count, int count) {
  int length = 0;
  return lenght + never_declared(1);
}
void builtin(void) { __builtin_popcont(1); }

struct point { int x, y; }
int after_struct;
struct last { int a; int b };
enum colour { RED GREEN, BLUE };
int picked = BLUE;
long char both;
static extern int twice;
void takes(static int n);
int (unclosed;
}
struct point origin = {0, 0};

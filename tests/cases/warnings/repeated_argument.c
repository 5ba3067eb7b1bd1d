#define MAX(a, b) ((a) > (b) ? (a) : (b))
int larger(int x) { return MAX(x, missing); }

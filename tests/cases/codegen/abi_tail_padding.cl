// The padding is an argument of its own, so it decides which register holds `x`.
typedef struct { float4 position; int id; } body;
int second(body b, int x) { return x; }

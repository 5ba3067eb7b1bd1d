typedef int (^unary)(int);
typedef struct { int words[20]; } large;

unary twice = ^(int x) { return 2 * x; };
constant unary also_twice = ^int(int x) { return twice(x); };
unary sum_to = ^(int n) { return n ? n + sum_to(n - 1) : 0; };

kernel void k(global int *out) {
  int id = get_global_id(0), changed = 1, table[3] = {10, 20, 30};
  global int *own = out + 8 * id;
  const int length = 2;
  char small = 3;
  float16 wide = 4;
  large big = {{[19] = 7}};

  int (^early)(void) = ^{ return changed; };
  changed = 100;
  own[0] = early();
  own[1] = ^(int i) { int fixed[length] = {1, 2}; return table[i] + fixed[i]; }(id);
  own[2] = ^{ return small + (int)wide.sf + id; }();
  large (^bumped)(int) = ^(int by) { large copy = big; copy.words[19] += by; return copy; };
  own[3] = bumped(id).words[19] + big.words[19];
  ^{ ^{ own[4] = changed + id; }(); }();
  unary same = also_twice;
  own[5] = same(id + 1);
  own[6] = ^char(int x) { if (x) return 1; return 258.5f > 0; }(id) + sizeof(^{ return small; }());
  own[7] = sum_to(6) * 2;
}

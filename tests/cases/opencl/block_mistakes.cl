typedef int (^source)(void);
int (^not_a_function);
int (^variadic)(int, ...) = ^(int x) { return x; };
void takes(source block);
source gives(void);
struct holder { source member; };

void declarations(void) {
  source first = ^{ return 1; };
  source unset;
  source list[1];
  source *pointer;
  source other = ^{ return 1.0f; };
  first = first;
  (void)&first;
  first(1);
  ^{ first(); }();
}

void bodies(int n) {
  int2 pair = 0;
  static source fixed = ^{ return n; };
  ^{ n = 1; }();
  ^{ pair.x++; }();
  ^{ (void)&n; }();
  ^{ if (n) return 1; return 2.0f; }();
  while (n) ^{ break; }();
outside:
  ^{ goto outside; }();
}

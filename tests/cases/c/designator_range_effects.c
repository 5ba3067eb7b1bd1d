struct pair { int a, b; };
int next(void);
int whole(void) { int t[2] = {[0 ... 1] = next()}; return t[1]; }
int braced(void) { struct pair t[2] = {[0 ... 1] = {next()}}; return t[1].a; }
int member(void) { struct pair t[2] = {[0 ... 1].a = next()}; return t[1].a; }
int apart(void) { int t[3] = {[0 ... 2] = next(), [1] = 0}; return t[2]; }
int once(void) { struct pair t[2] = {[0 ... 1].a = 1, next()}; return t[1].b; }

int a = '\q';
int b = '\x';
int c = '\x100';
int d = '';
int e = 'ab';
const char *f = "\ud800";
const void *g = U"é";

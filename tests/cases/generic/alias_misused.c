int declared(int), variable = 1;
int a(int) __attribute__((alias("declared")));
int b(int) __attribute__((alias("variable")));
int c(int) __attribute__((alias("c")));

void odd(global int *p __attribute__((align_value(12))));
void number(int n __attribute__((align_value(4))));

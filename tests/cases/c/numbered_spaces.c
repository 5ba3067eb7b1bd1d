#define SPACE(number) __attribute__((address_space(number)))
int target;
SPACE(1) int *global = (SPACE(1) int *)&target;
SPACE(3) int *local = (SPACE(3) int *)&target;
int shared(SPACE(2) int *p) { return *p; }

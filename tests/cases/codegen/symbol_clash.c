int first(void) { return 1; }
int second(void) __asm__("first");
int second(void) { return 2; }

__attribute__((no_sanitize)) kernel void none(void) {}
__attribute__((no_sanitize(1))) kernel void number(void) {}

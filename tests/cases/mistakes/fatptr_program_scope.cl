typedef __attribute__((address_space(7))) uint *fat;
fat global saved;
uint first(void) { return *saved; }

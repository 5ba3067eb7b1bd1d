int third(__attribute__((address_space(8))) int *p) { return p[2]; }

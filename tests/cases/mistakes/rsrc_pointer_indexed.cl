uint third(__attribute__((address_space(8))) uint *p) { return p[2]; }

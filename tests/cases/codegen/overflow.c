int add(int a, int b) { return a + b; }
unsigned multiply(unsigned a, unsigned b) { return a * b; }

static int scaled(a, b, factor) int a; char b; float factor; { return (a + b) * factor; }

// 300 arrives as an int and becomes the char 44, so this is (6 + 44) * 0.5.
int result(void) { return scaled(6, 300, 0.5f); }

int a = 0b12;
int b = 089;
int c = 1q2;
float d = 1.0x;
float e = 1e;
float f = 0x1.8;
long g = 999999999999999999999999;

unsigned long big = 18446744073709551615;
unsigned long bigger = 18446744073709551616;
float large = 1e39f;
float tiny = 1e-60f;
const void *mixed = u"a" U"b";

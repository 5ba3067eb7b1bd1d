#define QUOTE(a) #a
const char *text = QUOTE(\);

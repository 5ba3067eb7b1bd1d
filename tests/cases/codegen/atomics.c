int load(_Atomic int *p) { return *p; }
void store(_Atomic short *p) { *p = 1; }
int add(_Atomic int *p) { return *p += 2; }
void scale(_Atomic float *p) { *p *= 2; }
void advance(int *_Atomic *p) { ++*p; }

_Thread_local int count;
void jump(void) { asm goto("" :::: done); done:; }
void first(void) __attribute__((constructor));
#pragma options align=packed
#pragma clang fp exceptions(strict)
struct big { int a[3]; }; _Atomic struct big wide;
struct two { int a[2]; }; void pass(_Atomic struct two value);

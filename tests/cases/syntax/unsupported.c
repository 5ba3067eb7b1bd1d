_Thread_local int count;
void jump(void) { asm goto("" :::: done); done:; }
void first(void) __attribute__((constructor));
#pragma options align=packed
#pragma clang fp exceptions(strict)

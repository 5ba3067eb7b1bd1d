float gone(int4 words, int index, int offset, bool glc, bool slc) __asm("llvm.amdgcn.buffer.load.f32");
float gone_but_unused(int4 words) __asm("llvm.amdgcn.buffer.load.format.f32");
int lane(int mask, int base) __asm("llvm.amdgcn.mbcnt.lo");
float magnitude(float x) __asm("llvm.fabs.f32");
kernel void k(global float *out, int4 words) {
  out[lane(-1, 0)] = magnitude(gone(words, 0, 0, false, false));
}

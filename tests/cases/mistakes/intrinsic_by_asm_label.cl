float old_load(int4 rsrc, int index, int offset, bool glc, bool slc) __asm("llvm.amdgcn.buffer.load.f32");
kernel void first(global float *out, int4 words) {
  *out = old_load(words, 0, 0, false, false);
}

int dot(int, int, int, bool) __asm("llvm.amdgcn.sdot4");
uint sum(uint, int) __asm("llvm.amdgcn.wave.reduce.add.i32");
void interleave(int) __asm("llvm.amdgcn.iglp.opt");
void wait(short) __asm("llvm.amdgcn.s.wait.loadcnt");
float tangent(float) __asm("llvm.tan.f32");
float lane(void) __asm("llvm.amdgcn.workitem.id.x");
static bool has_dot(void) { return false; }

kernel void k(global int *out) {
  out += get_local_id(0);
#if defined MISSING
  out[0] = dot(out[1], out[2], 0, false);
  out[3] = sum(out[4], 0);
  interleave(4);
#elif defined NO_BUILTIN
  interleave(0);
  wait(0);
#elif defined LIBRARY
  out[0] = tangent(out[1]);
#elif defined WIDER_THAN_BUILTIN
  out[0] = dot(out[1], out[2], 0, false);
#elif defined WRONG_TYPE
  out[0] = lane();
#else
  if (has_dot()) out[0] = dot(out[1], out[2], 0, false);
#endif
}

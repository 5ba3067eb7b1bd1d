float load(int4, int, int, int) __asm("llvm.amdgcn.raw.buffer.load.f32");
float load_record(int4, int, int, int, int) __asm("llvm.amdgcn.struct.buffer.load.f32");
void store(float, int4, int, int, int) __asm("llvm.amdgcn.raw.buffer.store.f32");

static int4 through_a_union(global void *base, int bytes) {
  union { int4 all; struct { global void *base; int bytes, flags; }; } words;
  words.base = base;
  words.bytes = bytes;
  words.flags = 0x00020000; // wrong
  return words.all;
}

kernel void loud(global float *v, int n) {
  int4 literal = (int4)(as_int2(v), n, 0x00027000); // wrong
  int4 lanes;
  lanes.xy = as_int2(v);
  lanes.z = n;
  lanes.w = 0; // wrong
  v[0] = load(literal, 0, 0, 0) + load(through_a_union(v, n), 0, 0, 0);
  store(1.0f, lanes, 0, 0, 0);
  v[1] = load((int4)(as_int2(v + get_local_id(0)), n, 0x31004000), 0, 0, 0); // wrong
}

kernel void quiet(global float *v, int n, int4 given) {
  int4 words = (int4)(as_int2(v), n, 0);
  words[3] = 0x31004000;
  v[0] = load(words, 0, 0, 0) + load(given, 0, 0, 0);
  v[1] = load_record((int4)(as_int2(v), n, 0x00027000), 0, 0, 0, 0);
}

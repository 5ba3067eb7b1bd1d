typedef __amdcc_buffer uint *fat;
struct holder { int count; fat data[2]; };

fat global saved;
constant struct holder fixed = {0};
__amdcc_buffer uint placed;
struct member { __amdcc_buffer uint x; };
void parameter(__amdcc_buffer uint x);

kernel void k(global uint *g, uint4 bits, __amdgpu_buffer_rsrc_t r, fat p) {
  local fat shared;
  static struct holder kept;
  __amdcc_buffer uint automatic;
  fat a = (fat)g;
  fat b = g;
  uint *c = (uint *)p;
  global uint *d = p;
  fat e = r;
  fat f = (fat)bits;
  if (p == g) return;
  __builtin_amdgcn_make_buffer_rsrc(p, 0, 4, 0x31004000);
  __builtin_amdcc_buffer_pointer(g);
  printf("%p", p);
  to_global(p);
  __asm volatile("" : : "v"(p));
}

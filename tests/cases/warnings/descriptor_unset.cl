typedef struct { __amdgpu_buffer_rsrc_t resource; int offset; } view;
#define LOAD(r) __builtin_amdgcn_raw_buffer_load_b32(r, 0, 0, 0)
#define MAKE(p) __builtin_amdgcn_make_buffer_rsrc(p, 0, 64, 0x31004000)

kernel void loud(global uint *out, int n) {
  __amdgpu_buffer_rsrc_t never, sometimes;
  view member;
  out[0] = LOAD(never) + LOAD(member.resource);
  if (n)
    sometimes = MAKE(out);
  out[1] = LOAD(sometimes);
}

kernel void quiet(global uint *out, int n) {
  __amdgpu_buffer_rsrc_t either;
  view member;
  if (n) either = MAKE(out); else either = MAKE(out + 16);
  member.resource = either;
  out[0] = LOAD(member.resource);
}

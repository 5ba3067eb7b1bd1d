// An access before the start of a buffer must not take its neighbours inside the buffer with it.
#define BUFFER(base, bytes) \
  __builtin_amdcc_buffer_pointer(__builtin_amdgcn_make_buffer_rsrc(base, 0, bytes, __builtin_amdcc_raw_buffer_flags()))

kernel void pairs(global float2 *restrict out, global float *restrict in, int first) {
  __amdcc_buffer float *p = BUFFER(in + 1, 12);
  int i = first + get_local_id(0);
  out[get_local_id(0)] = (float2)(p[i] * 2, p[i + 1] * 2);
}

kernel void stores(global int *out, int i) {
  __amdcc_buffer int *p = BUFFER(out + 2, 16);
  p[i] = 1, p[i + 1] = 2, p[i + 2] = 3, p[i + 3] = 4;
}

// Its loads become scalar.
kernel void sum(global int *out, constant int *in, int first) {
  __amdcc_buffer int *p = BUFFER(in + 1, 16);
  int total = 0;
  for (int i = first; i < first + 7; i++) total += p[i];
  *out = total;
}

kernel void whole(global int *out, global int *in, int i) {
  __amdcc_buffer int *p = BUFFER(in + 1, 16);
  vstore4(vload4(0, p + i), 0, out);
  __builtin_memcpy(out + 4, p + i, -8 * i);
}

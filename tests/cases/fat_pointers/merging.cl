// The back end merges neighbours only where the start of the buffer cannot lie between them.
#define BUFFER(base, bytes) \
  __builtin_amdcc_buffer_pointer(__builtin_amdgcn_make_buffer_rsrc(base, 0, bytes, __builtin_amdcc_raw_buffer_flags()))

kernel void k(global int *out, global int *in, global int *indices, __amdcc_buffer int *given) {
  __amdcc_buffer int *p = BUFFER(in, 1024);
  int id = __builtin_amdgcn_workitem_id_x(), i = indices[id];
  out[id] = VALUE;
}

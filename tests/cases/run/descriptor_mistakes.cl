kernel void copy(global int *out, global int *in, int size, int flags) {
    __amdgpu_buffer_rsrc_t from = __builtin_amdgcn_make_buffer_rsrc(in, 0, size, flags);
    out[get_global_id(0)] = 1 + __builtin_amdgcn_raw_buffer_load_b32(from, 4 * get_global_id(0), 0, 0);
}

// The descriptors cover 6 of the 8 elements that each of two work-groups touches.
kernel void shift(global int *out, global int *in, global int *counts, int flags) {
    int offset = 4 * get_global_id(0);
    __amdgpu_buffer_rsrc_t from = __builtin_amdgcn_make_buffer_rsrc(in, 0, 24, flags);
    __amdgpu_buffer_rsrc_t to = __builtin_amdgcn_make_buffer_rsrc(out, 0, 24, flags);
    __amdgpu_buffer_rsrc_t bins = __builtin_amdgcn_make_buffer_rsrc(counts, 0, 4, flags);
    int sum = __builtin_amdgcn_raw_buffer_load_b32(from, offset, 0, 0) + __builtin_amdgcn_raw_buffer_load_b32(from, offset + 4, 0, 0);
    __builtin_amdgcn_raw_buffer_store_b32(sum, to, offset, 0, 0);
    __builtin_amdgcn_raw_ptr_buffer_atomic_add_i32(1, bins, offset & 4, 0, 0);
}

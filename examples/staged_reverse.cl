// Reverses each work-group's part of an array, which it loads through a buffer resource into LDS.
//
// The tile has room for groups of up to 8. A larger one overruns it, and a sanitizer says so.

#define GFX11_RAW_BUFFER 0x31004000

kernel void staged_reverse(global float *to, global float *from, uint count) {
  local float tile[8];
  __buffer_rsrc_t source =
      __builtin_amdgcn_make_buffer_rsrc(from, 0, count * sizeof(float), GFX11_RAW_BUFFER);
  uint item = get_local_id(0), offset = get_global_id(0) * sizeof(float);

  tile[item] = as_float(__builtin_amdgcn_raw_buffer_load_b32(source, offset, 0, 0));
  barrier(CLK_LOCAL_MEM_FENCE);
  to[get_global_id(0)] = tile[get_local_size(0) - 1 - item];
}

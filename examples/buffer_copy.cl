// Copies `count` floats through buffer resources, four for each work-item.
//
// There is no bounds test: the hardware checks every dword against the descriptor's size, so a
// load past the end gives 0 and a store past the end is dropped.

// The last word of a raw buffer's descriptor, which differs between families.
#if defined(__gfx1250__) || defined(__gfx1251__)
#define RAW_BUFFER_FLAGS 0
#elif defined(__GFX11__) || defined(__GFX12__)
#define RAW_BUFFER_FLAGS 0x31004000
#elif defined(__GFX10__)
#define RAW_BUFFER_FLAGS 0x31014000
#else
#define RAW_BUFFER_FLAGS 0x00020000
#endif

static __buffer_rsrc_t floats_at(global const float *base, uint count) {
  const short stride = 0;
  return __builtin_amdgcn_make_buffer_rsrc((global void *)base, stride, count * sizeof(float),
                                           RAW_BUFFER_FLAGS);
}

kernel void buffer_copy(global float *to, global const float *from, uint count) {
  __buffer_rsrc_t source = floats_at(from, count);
  __buffer_rsrc_t destination = floats_at(to, count);

  int offset = get_global_id(0) * sizeof(float4);
  float4 values = __builtin_amdgcn_raw_ptr_buffer_load_v4f32(source, offset, 0, 0);
  __builtin_amdgcn_raw_ptr_buffer_store_v4f32(values, destination, offset, 0, 0);
}

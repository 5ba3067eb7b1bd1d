// Multiplies each point by its work-group's 4 x 4 matrix. A group past the last matrix gets zeros.
//
// This has only clang's spellings, so both compilers take it. Clang loads the matrix into 16 vector
// registers of every lane, and amdcc once for each wave, into scalar ones.

// The last word of a raw buffer's descriptor on gfx11 and gfx12.
#define RAW_BUFFER_FLAGS 0x31004000

static float4 column(__amdgpu_buffer_rsrc_t matrices, uint index) {
  uint offset = get_group_id(0) * sizeof(float16) + index * sizeof(float4);
  return as_float4(__builtin_amdgcn_raw_buffer_load_b128(matrices, offset, 0, 0));
}

kernel void group_transform(global float4 *points, global const float16 *restrict matrices, uint count) {
  __amdgpu_buffer_rsrc_t all = __builtin_amdgcn_make_buffer_rsrc(
      (global void *)matrices, 0, count * sizeof(float16), RAW_BUFFER_FLAGS);
  float4 p = points[get_global_id(0)];
  points[get_global_id(0)] =
      column(all, 0) * p.x + column(all, 1) * p.y + column(all, 2) * p.z + column(all, 3) * p.w;
}

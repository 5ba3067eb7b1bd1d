kernel void put(global float4 *out, float4 v) {
  __amdgpu_buffer_rsrc_t r = __builtin_amdgcn_make_buffer_rsrc(out, 0, 64, 0x00020000);
  __builtin_amdgcn_raw_buffer_store_b128(v, r, 0, 0, 0);
}

#define STAGE(r, tile) __builtin_amdgcn_raw_ptr_buffer_load_lds(r, tile, 4, 0, 0, 0, 0)
static void unused(__amdgpu_buffer_rsrc_t r, local int *tile) { STAGE(r, tile); }
static void used(__amdgpu_buffer_rsrc_t r, local int *tile) { STAGE(r, tile); }
kernel void stage(__amdgpu_buffer_rsrc_t r, local int *tile) {
  if (__has_builtin(__builtin_amdgcn_raw_ptr_buffer_load_lds)) STAGE(r, tile);
  used(r, tile);
}

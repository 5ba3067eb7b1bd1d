#define GLOBAL __attribute__((address_space(1)))
enum { SWAP_NEIGHBOURS = 0xb1, ALL = 15 };

__attribute__((amdgpu_kernel)) void k(GLOBAL int *out) {
  int lane = __builtin_amdgcn_workitem_id_x();
  _BitInt(24) own = -1 - lane;
  out[lane] = (_BitInt(24))__builtin_amdgcn_update_dpp(own, own, SWAP_NEIGHBOURS, ALL, ALL, 0);
}

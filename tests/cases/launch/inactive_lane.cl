kernel void unlaunched(global int *out) {
  out[get_local_id(0)] = __builtin_amdgcn_readlane(out[get_local_id(0)], 5);
}

kernel void masked_off(global int *out) {
  if (get_local_id(0) == 0)
    out[0] = __builtin_amdgcn_readlane(out[get_global_id(0) + 1], 1);
}

kernel void dropped(global int *out, int lane) {
  int value = __builtin_amdgcn_readlane(out[get_local_id(0)] + 1, lane);
  out[get_local_id(0)] = lane < get_local_size(0) ? value : -1;
}

kernel void computed_earlier(global int *out) {
  int value = atomic_inc(&out[get_local_id(0)]);
  if (value < 5)
    out[0] = __builtin_amdgcn_readlane(value, 1);
}

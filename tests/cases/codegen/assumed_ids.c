// Asking for an id has no side effect, so the assumption is kept.
unsigned first_wave(void) {
  __builtin_assume(__builtin_amdgcn_workitem_id_x() < 32);
  unsigned copies[2] = {[0 ... 1] = __builtin_amdgcn_workgroup_id_x()};
  return copies[1];
}

kernel void k(global long *out) {
  out[0] = (long)__builtin_amdgcn_dispatch_ptr();
  out[1] = (long)__builtin_amdgcn_queue_ptr();
  out[2] = __builtin_amdgcn_grid_size_y();
  out[3] = __builtin_amdgcn_workgroup_size_z();
  out[4] = (long)__builtin_amdgcn_implicitarg_ptr();
  if (0) out[5] = __builtin_amdgcn_grid_size_x();
}

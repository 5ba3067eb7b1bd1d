kernel void number(global uint *out) { *out = __builtin_amdgcn_workgroup_id_x(); }

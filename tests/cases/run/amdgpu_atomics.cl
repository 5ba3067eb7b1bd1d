kernel void count(global uint *wrapped, global float *sums) {
    local float total;
    if (get_local_id(0) == 0)
        total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    __builtin_amdgcn_atomic_inc32(wrapped, 6, __ATOMIC_RELAXED, "agent");
    __builtin_amdgcn_atomic_dec32(wrapped + 1, 6, __ATOMIC_RELAXED, "agent");
    __builtin_amdgcn_ds_faddf(&total, 0.5f, __ATOMIC_RELAXED, 0, false);
    __builtin_amdgcn_global_atomic_fadd_f32(sums, 0.25f);
    __builtin_amdgcn_flat_atomic_fadd_f32(sums + 1, 2);
    __builtin_amdgcn_sched_barrier(0);
    __builtin_amdgcn_s_sleep(1);
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[2] = total;
}

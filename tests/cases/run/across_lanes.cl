// Lanes 0 to 7 of a wave of either size, of which the odd ones take a branch.
kernel void lanes(global int *shifted, global int *reversed, global int *in_branch) {
    int lane = __builtin_amdgcn_mbcnt_hi(-1, __builtin_amdgcn_mbcnt_lo(-1, 0)), value = 10 * lane;
    shifted[lane] = __builtin_amdgcn_update_dpp(-1, value, 0x112, 15, 15, false);
    reversed[lane] = __builtin_amdgcn_ds_bpermute(4 * (7 - lane), value);
    if (lane & 1) {
        int each[] = {
            (uint)__builtin_amdgcn_ballot_w64(lane > 2),
            __builtin_amdgcn_readfirstlane(value),
            __builtin_amdgcn_wave_reduce_add_u32(value, 0),
            __builtin_amdgcn_read_exec_lo(),
        };
        in_branch[lane / 2] = each[lane / 2];
    }
}

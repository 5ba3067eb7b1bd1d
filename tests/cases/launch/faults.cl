kernel void past_the_end(global int *out) { out[get_global_id(0)] = 1; }

constant int table[2] = {1, 2};
kernel void into_constant(global int *out) { *(global int *)(ulong)&table[1] = *out; }

kernel void half_at_barrier(void) {
  if (get_local_id(0) < 32)
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void trap(void) {
  if (get_global_id(0) == 5)
    __builtin_trap();
}

int elsewhere(void);
kernel void undefined(global int *out) { *out = elsewhere(); }

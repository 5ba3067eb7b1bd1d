__attribute__((noinline)) void count(global int *calls) { ++*calls; }

__attribute__((noinline)) int4 keep(int4 v, global int *calls) {
  count(calls);
  return v + *calls;
}

kernel void k(global int4 *values, global int *calls) { *values = keep(*values, calls); }

#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
static void sync(void) { SYNC(); }
static bool is_leader(void) { return get_local_id(0) == 0; }

kernel void early_return(global int *v, uint n) {
  if (get_global_id(0) >= n)
    return;
  SYNC(); // wrong
  SYNC();
}

kernel void loud(global int *v, uint n) {
  uint i = get_local_id(0);
  if (is_leader())
    sync(); // wrong
  if (v[i] > 0)
    __builtin_amdgcn_s_barrier(); // wrong
  for (uint k = i; k < n; k += get_local_size(0))
    SYNC(); // wrong
  for (uint k = 0; k < n; k++) {
    SYNC(); // wrong
    if (v[k] == i)
      break;
  }
  for (uint k = 0; k < n; k += i)
    SYNC(); // wrong
  switch (i % 2) {
  case 0: v[0] = work_group_reduce_add(v[i]); // wrong
  }
}

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void last_pass(void) {
  for (uint k = get_local_id(0); k < 1024; k += 64)
    SYNC();
  for (uint k = get_local_id(0); k < 1000; k += 64)
    SYNC(); // wrong
  if (get_local_id(0) < 64 && get_local_id(1) == 0)
    SYNC();
}

// Nothing says that a work-group has more than one row.
kernel void one_row(int height) {
  if (get_global_id(1) < height)
    SYNC();
}

static int clamped(int x) {
  if (x < 0)
    return 0;
  return x;
}

kernel void quiet(global int *v, uint n) {
  local int flag;
  uint i = get_local_id(0);
  if (get_group_id(0) * get_local_size(0) >= n || get_global_id(0) - i >= n)
    return;
  if (i >= n)
    __builtin_trap();
  if (i == 0)
    flag = atomic_inc(v) + clamped(v[i]);
  sync();
  if (flag || work_group_any(v[i]) || i < get_local_size(0))
    SYNC();
  for (i = get_local_id(0); i < n; i += 64)
    if (v[i])
      break;
  for (i = 0; i < n; i++) {
    SYNC();
    if (v[get_local_id(0)])
      continue;
    v[i]++;
  }
  if (get_local_id(0) > 3)
    goto done;
  v[0] = 0;
done:
  SYNC();
  if (__builtin_amdgcn_readfirstlane(get_local_id(0) / 64) == 1)
    __builtin_amdgcn_s_barrier();
}

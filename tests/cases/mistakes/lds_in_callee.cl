static int stash(int x) {
  local int slot;
  slot = x;
  return slot;
}
kernel void run(global int *v) { v[0] = stash(v[1]); }

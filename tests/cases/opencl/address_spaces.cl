struct holder { global int value; };
local int shared;
constant int unset;
void helper(global int *g, local int *l, constant int *c, global int by_value) {}
void convert(global int *g, local int *l, constant int *c, int *any) {
  any = g;
  any = l;
  g = (global int *)any;
  any = c;
  g = any;
  g = l;
  g = (global int *)l;
  *any = g == l;
  *c = 1;
  local int slot;
  global int own;
}
kernel void scopes(void) {
  local int outer[4];
  local int set = 1;
  { local int inner; }
}
struct reaches { int *anywhere; };
kernel void nested(struct reaches data) {
  local int slot;
  local int *constant fixed = &slot;
}

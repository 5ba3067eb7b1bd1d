static void set(local int *p, int at) { p[at] = 1; }

kernel void k(global int *out, local int *given, local int *other, int uses_tile) {
  local int tile[4];
  other[1] = given == 0;
  if (uses_tile >= 0) set(uses_tile ? tile : 0, get_local_id(0) + 1);
  out[0] = other[1];
}

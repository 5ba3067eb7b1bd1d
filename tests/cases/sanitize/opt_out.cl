__attribute__((no_sanitize("undefined", "address"))) static void set(local int *p, int at) {
  p[at] = 1;
}

__attribute__((no_sanitize("address"))) kernel void exempt(global int *out, int at) {
  local int tile[4];
  tile[at] = 1;
  out[0] = 1;
}

__attribute__((no_sanitize("undefined"))) kernel void checked(global int *out, int at, int own) {
  local int tile[4];
  set(tile, at);
  out[0] = tile[own] + 1;
}

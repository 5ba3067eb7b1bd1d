#include "short.h"
typedef struct { rsrc resource; int start; } view;

static view view_of(global void *base, long bytes, int flags) {
  return (view){MAKE(base, 0, bytes, flags), 0};
}
static void open(view *v, void *base, int count) { v->resource = MAKE(base, 0, count * 4, RAW); }
static uint load(const view *v, int index) { return LOAD(v->resource, v->start + index * 4, 0, 0); }
static uint first(view v) { return load(&v, 0); }
static rsrc stale(global void *base) {
  return MAKE(base, 0, 64, 0x00020000); // wrong
}

kernel void loud(global uint *out, global uint *in, int rows, int pitch) {
  uint i = get_local_id(0);
  local uint tile[4];
  out[0] = first(view_of(in, 64, 0)); // wrong
  out[1] = first(view_of(in, sizeof(in), RAW)); // wrong
  out[2] = first(view_of(in, rows * pitch, RAW)); // wrong
  out[3] = first(view_of(in + i, 64, RAW)); // wrong
  out[4] = first(view_of(in, RAW, 64)); // wrong
  view v = {.start = 0}, shared;
  open(&v, in, 16);
  for (int k = 0; k < rows; k++)
    out[k] += load(&v, k);
  out[5] = load(&v, 16); // wrong
  open(&shared, tile, 4); // wrong
  out[6] = LOAD(stale(in), 0, 0, 0) + LOAD(stale(out), 0, 0, 0);
}

void replace(view *v);

kernel void quiet(global uint *out, global uint *in) {
  view v = view_of(in, 64, RAW);
  v.start = get_local_id(0) * 4;
  out[0] = first(v);
  v.start = 0;
  out[1] = load(&v, 15);
  replace(&v);
  out[2] = load(&v, 1000);
}

// Blurs each row of an image with the weights 1, 2, 1. A work-group works on a part of one row.
//
// Each row has a view of its own, so the pixels beyond its ends read as 0 with no test.
#include "buffer_view.h"

kernel void blur_rows(global float *to, global const float *from, uint width) {
  uint row = get_group_id(1);
  float_view source = row_of(from, width, row);

  int x = get_global_id(0);
  float sum = view_load(source, x - 1) + 2 * view_load(source, x) + view_load(source, x + 1);
  view_store(row_of(to, width, row), x, sum / 4);
}

kernel void k(global float *data, int copied, int whole) {
  local float tile[4], parts[2];
  event_t done = async_work_group_copy(tile, data, copied, 0);
  wait_group_events(1, &done);
  data[0] = tile[3] + sincos(tile[0], parts + whole);
  data[1] = parts[1];
}

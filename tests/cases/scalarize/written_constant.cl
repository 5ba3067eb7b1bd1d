// Constant memory has no atomics, so only a variable that is seen to be left alone moves there.
const uint3 read[2] = {1, 2}, written[2] = {3, 4};

kernel void k(global uint *out, int i) {
  if (i < 0) atomic_inc((global uint *)&written[-i]);
  *out = read[i].x;
}

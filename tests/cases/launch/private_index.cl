// With the optimizer, each array here is a vector.
kernel void reads(global int *data, int at) {
  int kept[4];
  for (int i = 0; i < 4; i++) kept[i] = data[i];
  data[0] = kept[at];
}

kernel void writes(global int *data, int at) {
  int kept[4];
  for (int i = 0; i < 4; i++) kept[i] = data[i];
  kept[at] = 9;
  data[0] = kept[0] + kept[1] + kept[2] + kept[3];
}

kernel void guarded(global int *data, int at) {
  int kept[4];
  for (int i = 0; i < 4; i++) kept[i] = data[i];
  data[0] = at < 4 ? kept[at] : -1;
}

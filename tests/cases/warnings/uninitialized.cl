void fill(int *);

kernel void loud(global int *p, int n) {
  int never, sum, some, own = own + 1;
  int4 lanes;
  p[0] = never + never + own;
  for (int i = 0; i < n; i++)
    sum += p[i];
  p[1] = lanes.y;
  if (n > 3)
    some = 1;
  p[2] = some + sum;
}

kernel void quiet(global int *p, int n) {
  int both, guarded, previous, passed, chosen, late, idiom = idiom;
  int4 lanes;
  if (n) both = 1; else both = 2;
  if (n > 3) guarded = 1;
  if (n > 3) p[0] = guarded;
  for (int i = 0; i < n; i++) {
    if (i) p[i] = previous;
    previous = i;
  }
  fill(&passed);
  lanes.x = 1;
  switch (n) {
  case 0: chosen = 1; break;
  case 1: return;
  default: chosen = 2;
  }
  goto set;
use:
  p[1] = both + passed + lanes.x + chosen + late + idiom;
  return;
set:
  late = sizeof(late);
  goto use;
}

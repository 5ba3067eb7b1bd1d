kernel void loud(global int *p, float f, ulong wide, float4 v) {
  printf("%d\n", f);
  printf("%f\n", p[0]);
  printf("%x\n", wide);
  printf("%ld\n", p[0]);
  printf("%s\n", p[0]);
  printf("%f\n", v);
  printf("%v2hlf\n", v);
  printf("%d %d\n", p[0]);
  printf("%d\n", p[0], p[1]);
  printf("%y\n", p[0]);
}

kernel void quiet(global int *p, float f, ulong wide, float4 v, char c, uchar2 pair) {
  printf("%d %u %5.2f %lu %#lx %%\n", p[0], p[1], f, wide, wide);
  printf("%s %c %hhd %p\n", "text", c, c, p);
  printf("%2.2v4hlf %v4f %#v2hhx\n", v, v, pair);
}

#define IS(expression, type) _Static_assert(_Generic((expression), type: 1, default: 0), #expression)
__attribute__((overloadable)) int pick(int);
__attribute__((overloadable)) float pick(double);
__attribute__((overloadable)) char pick(global int *);
__attribute__((overloadable)) long pick(const int *);
void chosen(float4 f, char c, global int *g, local int *l, global atomic_uint *count) {
  IS(pick(c), int);
  IS(pick(1.0f), float);
  IS(pick(g), char);
  IS(pick(l), long);
  IS(fmax(f, 1.0), float4);
  IS(pow(1.0f, 2), float);
  IS(abs(c), uchar);
  IS(vload4(0, g), int4);
  IS(convert_ushort4_sat_rte(f), ushort4);
  IS(atomic_fetch_add_explicit(count, 1, memory_order_relaxed), uint);
  IS(atomic_add((global uint *)g, 1), uint);
  IS(amd_bfe(1u, 2u, 3u), uint);
  IS(to_global((int *)g), global int *);
}
void refused(float4 f, int4 i) {
  f.x = min(1, 2.0f);
  f.x = sqrt(2);
  f = fmax(f, i);
  f = dot(f);
  i.x = get_global_id();
  i.x = get_globl_id(0);
  i.x = sin;
}
int step;
__attribute__((overloadable)) int any_pointer(void *);
__attribute__((overloadable)) float any_pointer(const void *);
void fewest_qualifiers(int *p, const int *c) {
  IS(any_pointer(p), int);
  IS(any_pointer(c), float);
}

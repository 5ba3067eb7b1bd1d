struct pair { int a, b; };
int sized(char *const p __attribute__((pass_object_size(0))));
typedef _BitInt(4) nibbles __attribute__((ext_vector_type(4)));

void f(char *p, struct pair pair, float *sum) {
  __builtin_strcpy(p, "a");
  __builtin_cabsf(1.0fi);
  __builtin___memcpy_chk(p, "a", 1, 2);
  __builtin_inff128();
  __asm__("" : "+v"(pair));
  __asm__("" : : "m"(*p));
  __asm__("" : "+rm"(*sum));
  [[clang::atomic(fine_grained_memory)]] { __atomic_fetch_add(sum, 1, __ATOMIC_RELAXED); }
}

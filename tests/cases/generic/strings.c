#define GLOBAL __attribute__((address_space(1)))
_Static_assert(__builtin_strlen("ab\0c") == 2, "");
_Static_assert(__builtin_strcmp("a\0b", "a\0c") == 0, "");
_Static_assert(__builtin_memcmp("a\0b", "a\0c", 3) == -1, "");
_Static_assert(__builtin_strncmp("abc", "abd", 2) == 0, "");
_Static_assert(__builtin_strcmp("\xff", "a") == 1, "");

__attribute__((amdgpu_kernel)) void k(GLOBAL char *in, GLOBAL int *out) {
  const char *a = (char *)in, *b = a + 4;
  out[0] = __builtin_strlen(a);
  out[1] = __builtin_strlen(a + 2);
  out[2] = __builtin_strcmp(a, b);
  out[3] = __builtin_memcmp(a, b, 4);
  out[4] = __builtin_memcmp(b, a, 4);
  out[5] = __builtin_memcmp(a, b, 3);
  out[6] = __builtin_memcmp(a, b + 1, 0);
  out[7] = __builtin_strncmp(a, b + 1, 2);
  out[8] = __builtin_strcmp(a, a + 2);
}

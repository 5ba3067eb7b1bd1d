// Stands in for `csmith.h`. The final value of every variable is recorded in place of a checksum,
// and `main` is called from a kernel, or from the host's own `main`.

#include <float.h>
#include <limits.h>
#include <stdint.h>

#define STATIC static
#define UNDEFINED(value) (value)
#define LOG_EXEC
#define LOG_INDEX
#define FUNC_NAME(name) (safe_##name)
#define fabs __builtin_fabs
#define fabsf __builtin_fabsf
#include "/usr/include/csmith/safe_math.h"

static uint64_t *next_result;
static void record(uint64_t value) { *next_result++ = value; }
int generated_main(void);

#ifdef __AMDGPU__
__attribute__((amdgpu_kernel)) void program(uint64_t *results) {
  next_result = results;
  generated_main();
}
#else
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  static uint64_t results[1 << 20];
  next_result = results;
  generated_main();
  FILE *file = fopen("expected", "wb");
  fwrite(results, sizeof *results, next_result - results, file);
  return fclose(file);
}

// Some programs never end. Counting steps, and not time, skips the same ones on every machine.
static int take_step(void) {
  static long steps;
  if (++steps > 100000)
    exit(TOO_LONG);
  return 0;
}
#define for(...) for (__VA_ARGS__) if (take_step()) {} else
#define goto if (take_step()) {} else goto
#endif

#define main generated_main
#define transparent_crc(value, name, is_verbose) record(value)
#define printf(...) 0
#define crc32_gentab()
#define platform_main_begin()
#define platform_main_end(checksum, is_verbose) record(1)

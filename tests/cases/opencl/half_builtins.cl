// No pragma turns `cl_khr_fp16` on, or variadic functions, which reserved names may be anyway.
void __trace(int level, ...);

kernel void k(global ushort *bits, global float *out) {
  global half *halves = (global half *)bits;
  __builtin_store_halff(1.5f, halves);
  // Just above halfway from 1 to the next `half`. Rounding to `float` first would give 1.
  __builtin_store_half(1 + 0x1p-11 + 0x1p-40, halves + 1);
  out[0] = __builtin_load_halff(halves);
  out[1] = __builtin_load_half(halves + 1);
}

// Filters `count` samples with `tap_count` weights, through fat pointers.
//
// There is no bounds test: a sample before the first reads as 0, and a store past the last is
// dropped. Every lane wants the same weight at the same time, so that load becomes scalar. See
// which do, and why the others do not, with `-Rpass=scalar-buffer -Rpass-missed=scalar-buffer`.

#define FLOATS(base, count)                                         \
  __builtin_amdcc_buffer_pointer(__builtin_amdgcn_make_buffer_rsrc( \
      base, 0, (count) * sizeof(float), __builtin_amdcc_raw_buffer_flags()))

kernel void fir_filter(global float *to, global const float *restrict from, uint count,
                       constant float *weights, uint tap_count) {
  __amdcc_buffer float *filtered = FLOATS(to, count);
  __amdcc_buffer const float *samples = FLOATS((global void *)from, count);
  __amdcc_buffer const float *taps = FLOATS(weights, tap_count);

  int i = get_global_id(0);
  float sum = 0;
  for (int tap = 0; tap < tap_count; tap++)
    sum += taps[tap] * samples[i - tap];
  filtered[i] = sum;
}

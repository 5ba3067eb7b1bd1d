// The length of a Collatz sequence, which varies from one lane to the next. None of those that
// start below 2^16 leaves 32 bits.
kernel void divergent_loop(global uint *lengths) {
  uint length = 0;
  for (uint n = get_global_id(0) % 65535 + 1; n != 1; length++)
    n = n % 2 ? 3 * n + 1 : n / 2;
  lengths[get_global_id(0)] = length;
}

// Both names are constants, which follow the processor and the wave size.
_Static_assert(__builtin_amdcc_raw_buffer_flags() == FLAGS, "flags");
#if __AMDCC_WAVEFRONT_SIZE__ != LANES || !__has_builtin(__builtin_amdcc_raw_buffer_flags)
#error wrong wave size, or no builtin
#endif
enum { RAW = __builtin_amdcc_raw_buffer_flags() };
constant int raw = RAW;

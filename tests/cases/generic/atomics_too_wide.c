struct bytes { char each[4]; };
static void unused(__int128 *wide) { __atomic_store_n(wide, 1, __ATOMIC_RELAXED); }
void f(__int128 *wide, struct bytes *unaligned) {
  __atomic_store_n(wide, 1, __ATOMIC_RELAXED);
  __atomic_load(unaligned, unaligned + 1, __ATOMIC_RELAXED);
}

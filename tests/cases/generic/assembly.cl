__asm__(".set shared_count, 2");

kernel void operands(global int *data, long wide, uint4 quad) {
  int sum, first = data[0];
  __asm__ volatile("v_add_nc_u32 %0, %[left], %c3 ; %% $ %= %{%}\n"
                   "v_lshlrev_b64 %1, 1, %1"
                   : "=&v"(sum), "+{v[2:3]}"(wide)
                   : [left] "v"(first), "n"(1 + 2), "DA"(1L), "s"(quad)
                   : "memory", "scc", "v9");
  __asm__("v_not_b32 %0, %0" : "=v"(quad.y) : "0"((short)sum));
  __asm__("s_nop shared_count ; %0 $");
  data[0] = sum + wide + quad.y;
}

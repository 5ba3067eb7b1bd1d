#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void vectors(global float *out) {
  float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  vstore2((float2)(-1), 3, numbers + 1);
  __attribute__((aligned(8))) ushort bits[8] = {[7] = 0x4000};
  half *halves = (half *)bits;
  vstorea_half3_rtz((float3)(1.0009f, 1e9f, -2.0015f), 1, halves);
  vstore3(vload3(1, numbers), 0, out), out += 3;
  *out++ = numbers[6];
  *out++ = numbers[8];
  *out++ = numbers[9];
  vstore3(vload_half3(1, halves), 0, out), out += 3;
  vstore3(vloada_half3(1, halves), 0, out), out += 3;
  *out++ = vload_half(7, halves);
}

kernel void spaces(global int *out) {
  local int shared;
  int own;
  global int *first = out;
  int *pointers[] = {&shared, &own, first};
  *out++ = to_local(pointers[0]) == &shared;
  *out++ = to_private(pointers[1]) == &own;
  *out++ = to_global(pointers[2]) == first;
  *out++ = !to_global(pointers[0]) && !to_global(pointers[1]);
  *out++ = !to_local(pointers[1]) && !to_private(pointers[2]);
  *out++ = get_fence(pointers[0]) == CLK_LOCAL_MEM_FENCE;
}

kernel void atomics(global int *out) {
  local int word;
  local atomic_int object;
  local atomic_flag flag;
  int expected = 3;
  word = 0;
  atomic_init(&object, 4);
  atomic_flag_clear(&flag);
  *out++ = atomic_dec(&word);
  *out++ = atomic_min((local uint *)&word, 7u);
  *out++ = atomic_cmpxchg(&word, 6, 1);
  *out++ = atomic_max(&word, -1);
  *out++ = atomic_compare_exchange_strong(&object, &expected, 9);
  *out++ = expected;
  *out++ = atomic_compare_exchange_strong(&object, &expected, 9);
  *out++ = atomic_load(&object);
  *out++ = atomic_flag_test_and_set(&flag);
  *out++ = atomic_flag_test_and_set(&flag);
}

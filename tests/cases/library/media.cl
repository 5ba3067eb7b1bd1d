kernel void edges(global uint *out) {
  *out++ = amd_bitalign(0x12345678u, 0x9abcdef0u, 36u);
  *out++ = amd_bytealign(0x12345678u, 0x9abcdef0u, 1u);
  *out++ = amd_bfe(-256, 4u, 8u);
  *out++ = amd_bfm(36u, 8u);
  *out++ = amd_sad4((uint4)(0x0100), (uint4)(0x0002), 5u);
  *out++ = amd_sadd(1u, 9u, 2u);
  vstore2(amd_median3((uint2)(9, 1), (uint2)(1, 2), (uint2)(5, 0)), 0, out), out += 2;
  *out++ = amd_pack((float4)(1, 2, 300, -4));
  *out++ = amd_unpack2(0x11223344u);
}

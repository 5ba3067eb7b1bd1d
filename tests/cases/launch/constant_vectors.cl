// Without the optimizer, each of these stays a constant expression in the IR.
kernel void reinterpret(global uint2 *out) {
  out[0] = as_uint2((uchar8)(1, 2, 3, 4, 5, 6, 7, 8));
  out[1] = as_ushort4(0x0004000300020001).w;
  out[2] = as_uint4((ulong2)(0x200000001, 0x400000003)).zy;
  out[3] = convert_uint2(convert_uchar2(as_ushort2(0x12345678)));
}

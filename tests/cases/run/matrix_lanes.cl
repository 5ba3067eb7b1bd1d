#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Row i of A is all i + 1 and B is all 1, so row i of the product is all 16 (i + 1).
kernel void multiply(global float8 *first_column, int lanes_in_a_copy) {
    int lane = get_local_id(0);
    half16 a = lane % lanes_in_a_copy + 1, b = 1;
    float8 d = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, (float8)0);
    if (lane % 16 == 0)
        first_column[lane / 16] = d;
}

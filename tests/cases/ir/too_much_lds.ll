@tile = internal addrspace(3) global [70000 x i8] poison

define amdgpu_kernel void @k(i32 %i) {
  %p = getelementptr i8, ptr addrspace(3) @tile, i32 %i
  store volatile i8 1, ptr addrspace(3) %p
  ret void
}

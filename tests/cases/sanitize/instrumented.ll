@tile = internal addrspace(3) global [4 x i32] poison, align 4

define amdgpu_kernel void @checked(ptr addrspace(1) %in, i32 %at) sanitize_address {
  %address = ptrtoint ptr addrspace(1) %in to i64
  call void @__asan_load2(i64 %address)
  %half = load i16, ptr addrspace(1) %in
  %p = getelementptr i8, ptr addrspace(3) @tile, i32 %at
  store i16 %half, ptr addrspace(3) %p
  ret void
}

define amdgpu_kernel void @opted_out(ptr addrspace(1) %out) {
  store i64 1, ptr addrspace(1) %out
  ret void
}

declare void @__asan_load2(i64)

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nosanitize_address", i32 1}

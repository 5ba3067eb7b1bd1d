@tile = internal addrspace(3) global [4 x i32] poison, align 4

define i64 @__asan_malloc_impl(i64 %size, i64 %caller) {
  ret i64 0
}

define amdgpu_kernel void @k(i32 %at) sanitize_address {
  %p = getelementptr i32, ptr addrspace(3) @tile, i32 %at
  store i32 1, ptr addrspace(3) %p
  ret void
}

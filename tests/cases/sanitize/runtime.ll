define amdgpu_kernel void @k(i64 %skip) {
  %block = call i64 @__asan_malloc_impl(i64 8, i64 0)
  %address = add i64 %block, %skip
  call void @__asan_store4(i64 %block)
  call void @__asan_free_impl(i64 %address, i64 0)
  call void @__asan_load4(i64 %block)
  ret void
}

declare i64 @__asan_malloc_impl(i64, i64)
declare void @__asan_free_impl(i64, i64)
declare void @__asan_load4(i64)
declare void @__asan_store4(i64)

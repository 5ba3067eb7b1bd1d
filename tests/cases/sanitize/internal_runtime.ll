define amdgpu_kernel void @k(ptr addrspace(1) %out) sanitize_address {
  store i32 1, ptr addrspace(1) %out
  ret void
}

define void @checked_elsewhere() {
  call fastcc void @__asan_report_store4()
  ret void
}

define internal fastcc void @__asan_report_store4() {
  ret void
}

; LLVM allows this in a block that nothing reaches.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  store i32 7, ptr addrspace(1) %out
  ret void
dead:
  %next = getelementptr i32, ptr addrspace(1) %next, i32 1
  store i32 8, ptr addrspace(1) %next
  ret void
}

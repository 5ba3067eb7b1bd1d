; The 64-bit addition is a pseudo instruction, in a block that follows a trap's.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %a, i64 %b) {
  %is_bad = icmp eq i64 %a, 0
  br i1 %is_bad, label %bad, label %good

bad:
  call void @llvm.trap()
  unreachable

good:
  %sum = add i64 %a, %b
  store i64 %sum, ptr addrspace(1) %out
  ret void
}

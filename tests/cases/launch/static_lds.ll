; The back end puts `words` at 0, `bytes` at 20, and dynamic LDS at the next multiple of 16.
@bytes = addrspace(3) global [3 x i8] poison, align 1
@words = addrspace(3) global [5 x i32] poison, align 4
@dynamic = external addrspace(3) global [0 x i32], align 16

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  store i8 1, ptr addrspace(3) @bytes
  store i32 2, ptr addrspace(3) @words
  store i32 3, ptr addrspace(3) @dynamic
  %size = call i32 @llvm.amdgcn.groupstaticsize()
  store i32 %size, ptr addrspace(1) %out

  %start = inttoptr i32 %size to ptr addrspace(3)
  %first = load i32, ptr addrspace(3) %start
  %second_place = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %first, ptr addrspace(1) %second_place

  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %field = getelementptr i8, ptr addrspace(4) %packet, i32 28
  %total = load i32, ptr addrspace(4) %field
  %third_place = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %total, ptr addrspace(1) %third_place
  ret void
}

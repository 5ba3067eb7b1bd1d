; The back end takes few types from a scalar load, so each is loaded as dwords.
; The memory is not known to be constant, and the group's id comes from a library, as clang has it.

declare i64 @_Z12get_group_idj(i32) memory(none)

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) align 4 %p) {
  %r = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %p, i16 0, i64 20, i32 822099968)
  %group = call i64 @_Z12get_group_idj(i32 0)
  %at = getelementptr [4 x i32], ptr addrspace(7) %r, i64 %group
  %to = getelementptr [5 x i32], ptr addrspace(1) %out, i64 %group
  %wide = load i64, ptr addrspace(7) %at, align 4, !invariant.load !{}
  store i64 %wide, ptr addrspace(1) %to, align 4
  %at.2 = getelementptr i32, ptr addrspace(7) %at, i32 2
  %to.2 = getelementptr i32, ptr addrspace(1) %to, i32 2
  %halves = load <2 x half>, ptr addrspace(7) %at.2, align 4, !invariant.load !{}
  store <2 x half> %halves, ptr addrspace(1) %to.2, align 4
  %at.3 = getelementptr i32, ptr addrspace(7) %at, i32 3
  %to.3 = getelementptr i32, ptr addrspace(1) %to, i32 3
  %pointer = load ptr addrspace(1), ptr addrspace(7) %at.3, align 4, !invariant.load !{}
  store ptr addrspace(1) %pointer, ptr addrspace(1) %to.3, align 4
  ret void
}

; A mark that is already there speaks for the base; the offset must be proved.

; marks: 16 4 1
define void @promised(ptr addrspace(8) %r, i32 %x) {
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) align 16 %r, i32 32, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) align 16 %r, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) align 16 %r, i32 %x, i32 0, i32 0)
  ret void
}

; marks: 16
define void @raised(ptr addrspace(8) align 16 %r) {
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) align 1 %r, i32 32, i32 0, i32 0)
  ret void
}

; marks: 1
define void @callee(ptr addrspace(8) %r, i32 %x) {
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %x, i32 0, i32 0)
  ret void
}

; Inlining puts this `align 16` on the callee's access.
; marks:
; optimized: 1
define void @caller(ptr addrspace(8) %r, i32 %x) {
  call void @callee(ptr addrspace(8) align 16 %r, i32 %x)
  ret void
}

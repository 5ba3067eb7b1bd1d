; An assumption counts only where every path has passed it.

declare i1 @more()
declare ptr addrspace(1) @next()

; The call may not return, so the first access knows nothing.
; marks: 1 16
define void @before_and_after(ptr addrspace(1) %p) {
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  call i1 @more()
  call void @llvm.assume(i1 true) ["align"(ptr addrspace(1) %p, i64 16)]
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  ret void
}

; marks: 16 1
define void @one_branch(ptr addrspace(1) %p, i1 %c) {
entry:
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 4096, i32 159744)
  br i1 %c, label %then, label %join
then:
  call void @llvm.assume(i1 true) ["align"(ptr addrspace(1) %p, i64 16)]
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  br label %join
join:
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  ret void
}

; `%p - 4` is what is a multiple of 32.
; marks: 4
define void @with_an_offset(ptr addrspace(1) %p) {
  call void @llvm.assume(i1 true) ["align"(ptr addrspace(1) %p, i64 32, i64 4)]
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  ret void
}

; The optimizer deletes an assumption about a value that has no other use, but not the mark.
; marks: 32
define void @through_a_generic_pointer(ptr addrspace(1) %p) {
  %generic = addrspacecast ptr addrspace(1) %p to ptr
  call void @llvm.assume(i1 true) ["align"(ptr %generic, i64 32)]
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  ret void
}

; `%last` is the `%p` of the round before, which may have skipped the assumption.
; marks: 16 1
define void @earlier_round(ptr addrspace(1) align 16 %start) {
entry:
  br label %loop
loop:
  %last = phi ptr addrspace(1) [ %start, %entry ], [ %p, %loop ], [ %p, %use ]
  %p = call ptr addrspace(1) @next()
  %wanted = call i1 @more()
  br i1 %wanted, label %use, label %loop
use:
  call void @llvm.assume(i1 true) ["align"(ptr addrspace(1) %p, i64 16)]
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  %s = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %last, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %s, i32 0, i32 0, i32 0)
  br label %loop
}

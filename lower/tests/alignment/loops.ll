; A value in a loop is as aligned as it is in its worst round.

declare i1 @more()

; marks: 8
define void @stepping_offset(ptr addrspace(8) align 256 %r) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 32, %entry ], [ %next, %loop ]
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %i, i32 0, i32 0)
  %next = add i32 %i, 24
  %again = call i1 @more()
  br i1 %again, label %loop, label %done
done:
  ret void
}

; marks: 4
define void @stepping_base(ptr addrspace(1) align 64 %start) {
entry:
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %start, %entry ], [ %next, %loop ]
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  %next = getelementptr i32, ptr addrspace(1) %p, i64 3
  %again = call i1 @more()
  br i1 %again, label %loop, label %done
done:
  ret void
}

; marks: 4 1
define void @doubling_and_halving(ptr addrspace(8) align 256 %r) {
entry:
  br label %loop
loop:
  %up = phi i32 [ 4, %entry ], [ %doubled, %loop ]
  %down = phi i32 [ 1024, %entry ], [ %halved, %loop ]
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %up, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %down, i32 0, i32 0)
  %doubled = shl i32 %up, 1
  %halved = lshr i32 %down, 1
  %again = call i1 @more()
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The 2 reaches `%a` in the third round.
; marks: 2
define void @rotating(ptr addrspace(8) align 256 %r) {
entry:
  br label %loop
loop:
  %a = phi i32 [ 64, %entry ], [ %b, %loop ]
  %b = phi i32 [ 16, %entry ], [ %c, %loop ]
  %c = phi i32 [ 2, %entry ], [ %a, %loop ]
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %a, i32 0, i32 0)
  %again = call i1 @more()
  br i1 %again, label %loop, label %done
done:
  ret void
}

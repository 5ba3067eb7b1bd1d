declare void @uniform(...)
declare void @divergent(...)
declare i32 @unknown() memory(none)
declare i64 @_Z12get_group_idj(i32)
declare i64 @_Z13get_global_idj(i32)

define amdgpu_kernel void @data(ptr addrspace(1) %p, ptr %flat, ptr addrspace(5) %private, i32 %n) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %least = call i32 @llvm.umin.i32(i32 %group, i32 %n)
  %loaded = load i32, ptr addrspace(1) %p
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %lane)
  %picked = call i32 @llvm.amdgcn.readlane.i32(i32 %lane, i32 %n)
  %library = call i64 @_Z12get_group_idj(i32 0)
  call void (...) @uniform(i32 %least, i32 %loaded, i32 %first, i32 %picked, i64 %library)
  %sum = add i32 %lane, %n
  %own = load i32, ptr addrspace(5) %private
  %maybe_own = load i32, ptr %flat
  %ticket = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %count = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %result = call i32 @unknown()
  %assembly = call i32 asm "", "=v"()
  %id = call i64 @_Z13get_global_idj(i32 0)
  call void (...) @divergent(i32 %sum, i32 %own, i32 %maybe_own, i32 %ticket, i32 %count, i32 %result, i32 %assembly, i64 %id)
  ret void
}

; The second descriptor has `add_tid`.
define amdgpu_kernel void @buffers(ptr addrspace(1) %p, ptr addrspace(8) %given) {
  %plain = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 64, i32 822099968)
  %adding = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 4, i64 64, i32 830488576)
  %a = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %plain, i32 0, i32 0, i32 0)
  %b = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %adding, i32 0, i32 0, i32 0)
  %c = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %given, i32 0, i32 0, i32 0)
  call void (...) @uniform(i32 %a, ptr addrspace(8) %adding)
  call void (...) @divergent(i32 %b, i32 %c)
  ret void
}

define void @parameters(i32 %vector, i32 inreg %scalar) {
  call void (...) @uniform(i32 %scalar)
  call void (...) @divergent(i32 %vector)
  ret void
}

define amdgpu_kernel void @branches(i1 %all, i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %some = trunc i32 %lane to i1
  br i1 %some, label %then, label %join
then:
  br i1 %all, label %inner, label %inner_join
inner:
  br label %inner_join
inner_join:
  %together = phi i32 [ 1, %then ], [ 2, %inner ]
  call void (...) @uniform(i32 %together)
  br label %join
join:
  %apart = phi i32 [ 1, %entry ], [ 2, %inner_join ]
  %same = phi i32 [ %n, %entry ], [ %n, %inner_join ]
  br i1 %all, label %later, label %end
later:
  br label %end
end:
  %rejoined = phi i32 [ 1, %join ], [ 2, %later ]
  call void (...) @uniform(i32 %same, i32 %rejoined)
  call void (...) @divergent(i32 %apart)
  ret void
}

define amdgpu_kernel void @branch_in_a_loop(i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %some = trunc i32 %lane to i1
  br i1 %some, label %loop, label %end
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %some, label %then, label %latch
then:
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %after
after:
  call void (...) @uniform(i32 %next)
  br label %end
end:
  ret void
}

define amdgpu_kernel void @left_in_different_rounds(i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next_i, %after ]
  br label %loop
loop:
  %j = phi i32 [ 0, %outer ], [ %next, %loop ]
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %lane)
  call void (...) @uniform(i32 %j, i32 %first)
  %next = add i32 %j, 1
  %again = icmp ult i32 %j, %lane
  br i1 %again, label %loop, label %after
after:
  %last = phi i32 [ %j, %loop ]
  call void (...) @divergent(i32 %last, i32 %next, i32 %first)
  %next_i = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %outer, label %end
end:
  call void (...) @uniform(i32 %i)
  ret void
}

define amdgpu_kernel void @two_back_edges() {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %some = trunc i32 %lane to i1
  br label %loop
loop:
  %step = phi i32 [ 0, %entry ], [ 1, %loop ], [ 2, %latch ]
  call void (...) @divergent(i32 %step)
  br i1 %some, label %loop, label %latch
latch:
  br label %loop
}

; The `switch` is uniform, but lanes skip it in different rounds, and so leave by different exits.
define amdgpu_kernel void @skipped_exits() {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %skips = icmp eq i32 %i, %lane
  br i1 %skips, label %latch, label %test
test:
  switch i32 %i, label %latch [ i32 3, label %early
                                i32 5, label %late ]
latch:
  %next = add i32 %i, 1
  call void (...) @uniform(i32 %next)
  br label %loop
early:
  br label %end
late:
  br label %end
end:
  %exit = phi i32 [ 3, %early ], [ 5, %late ]
  call void (...) @divergent(i32 %exit)
  ret void
}

define amdgpu_kernel void @out_of_two_loops(i1 %all) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br label %inner
inner:
  %found = icmp eq i32 %i, %lane
  br i1 %found, label %end, label %rest
rest:
  br i1 %all, label %inner, label %latch
latch:
  %next = add i32 %i, 1
  call void (...) @uniform(i32 %next)
  br label %outer
end:
  call void (...) @divergent(i32 %i)
  ret void
}

define amdgpu_kernel void @two_entries(i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %twice = shl i32 %n, 1
  %some = trunc i32 %lane to i1
  br i1 %some, label %left, label %right
left:
  %a = phi i32 [ 0, %entry ], [ %b, %right ]
  br label %right
right:
  %b = phi i32 [ 1, %entry ], [ %a, %left ]
  call void (...) @uniform(i32 %twice)
  call void (...) @divergent(i32 %b)
  br label %left
}

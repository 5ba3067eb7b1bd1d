; The block that stands in for a work-group's LDS. Pointers into it start at 0xa0000000, in the
; middle of the quarter of the address space whose top bits are 10.

; What was allocated, the kernel's id, and how many work-items still use the block.
%amdcc.Header = type { i64, i32, i32 }
; An object's offset, size, and size with redzone.
%amdcc.Metadata = type { i32, i32, i32 }

@amdcc.lds.slot = addrspace(3) global ptr addrspace(1) poison, align 8

declare i64 @__asan_malloc_impl(i64, i64)
declare void @__asan_free_impl(i64, i64)
declare void @__asan_poison_region(i64, i64)

; Gives the block in the group's first work-item, and null in the others or if there is no memory.
define ptr addrspace(1) @amdcc.block.allocate(i32 %size, i32 %alignment, i32 %id) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %z = call i32 @llvm.amdgcn.workitem.id.z()
  %xy = or i32 %x, %y
  %xyz = or i32 %xy, %z
  %is_first = icmp eq i32 %xyz, 0
  br i1 %is_first, label %allocate, label %none
allocate:
  store ptr addrspace(1) null, ptr addrspace(3) @amdcc.lds.slot, align 8
  %size.64 = zext i32 %size to i64
  %alignment.64 = zext i32 %alignment to i64
  %slack = sub i64 %alignment.64, 1
  %total = add i64 %size.64, %slack
  %allocation = call i64 @__asan_malloc_impl(i64 %total, i64 0)
  %has_failed = icmp eq i64 %allocation, 0
  br i1 %has_failed, label %none, label %fill
fill:
  %past = add i64 %allocation, %slack
  %mask = sub i64 0, %alignment.64
  %aligned = and i64 %past, %mask
  %block = inttoptr i64 %aligned to ptr addrspace(1)
  %partial = insertvalue %amdcc.Header zeroinitializer, i64 %allocation, 0
  %header = insertvalue %amdcc.Header %partial, i32 %id, 1
  store %amdcc.Header %header, ptr addrspace(1) %block, align 8
  store ptr addrspace(1) %block, ptr addrspace(3) @amdcc.lds.slot, align 8
  ret ptr addrspace(1) %block
none:
  ret ptr addrspace(1) null
}

define void @amdcc.block.poison(ptr addrspace(1) %block, i32 %offset, i32 %size, i32 %padded) {
  %is_null = icmp eq ptr addrspace(1) %block, null
  br i1 %is_null, label %done, label %poison
poison:
  %end = add i32 %offset, %size
  %redzone = getelementptr i8, ptr addrspace(1) %block, i32 %end
  %address = ptrtoint ptr addrspace(1) %redzone to i64
  %len = sub i32 %padded, %size
  %len.64 = zext i32 %len to i64
  call void @__asan_poison_region(i64 %address, i64 %len.64)
  br label %done
done:
  ret void
}

define void @amdcc.block.enter() convergent {
  call void @amdcc.block.barrier()
  %block = load ptr addrspace(1), ptr addrspace(3) @amdcc.lds.slot, align 8
  %has_failed = icmp eq ptr addrspace(1) %block, null
  br i1 %has_failed, label %fail, label %count
fail:
  call void @llvm.trap()
  ret void
count:
  %users = getelementptr %amdcc.Header, ptr addrspace(1) %block, i32 0, i32 2
  %before = atomicrmw add ptr addrspace(1) %users, i32 1 syncscope("workgroup") monotonic, align 4
  ret void
}

; A wave that returns early meets the others at one of the kernel's own barriers, while they still
; use the block. So the barrier only proves that all have been counted, and the last one frees.
define void @amdcc.block.leave() convergent {
  call void @amdcc.block.barrier()
  %block = load ptr addrspace(1), ptr addrspace(3) @amdcc.lds.slot, align 8
  %users = getelementptr %amdcc.Header, ptr addrspace(1) %block, i32 0, i32 2
  %before = atomicrmw sub ptr addrspace(1) %users, i32 1 syncscope("workgroup") acq_rel, align 4
  %is_last = icmp eq i32 %before, 1
  br i1 %is_last, label %free, label %done
free:
  %allocation = load i64, ptr addrspace(1) %block, align 8
  call void @__asan_free_impl(i64 %allocation, i64 0)
  br label %done
done:
  ret void
}

define void @amdcc.block.barrier() convergent {
  call void @amdcc.block.release()
  call void @llvm.amdgcn.s.barrier()
  call void @amdcc.block.acquire()
  ret void
}

define void @amdcc.block.release() {
  fence syncscope("workgroup") release
  ret void
}

define void @amdcc.block.acquire() {
  fence syncscope("workgroup") acquire
  ret void
}

define ptr addrspace(3) @amdcc.block.argument(ptr addrspace(3) %given, ptr addrspace(3) %moved) {
  %address = ptrtoint ptr addrspace(3) %given to i32
  %is_null = icmp eq i32 %address, -1
  %pointer = select i1 %is_null, ptr addrspace(3) %given, ptr addrspace(3) %moved
  ret ptr addrspace(3) %pointer
}

; The offset of the variable in `%column` of the offset table.
define i32 @amdcc.block.look_up(ptr addrspace(4) %bases, ptr addrspace(4) %offsets, i32 %columns, i32 %column) {
  %block = load ptr addrspace(1), ptr addrspace(3) @amdcc.lds.slot, align 8
  %id.field = getelementptr %amdcc.Header, ptr addrspace(1) %block, i32 0, i32 1
  %id = load i32, ptr addrspace(1) %id.field, align 4
  %base.cell = getelementptr ptr addrspace(4), ptr addrspace(4) %bases, i32 %id
  %metadata = load ptr addrspace(4), ptr addrspace(4) %base.cell, align 8
  %row = mul i32 %id, %columns
  %place = add i32 %row, %column
  %index.cell = getelementptr i32, ptr addrspace(4) %offsets, i32 %place
  %index = load i32, ptr addrspace(4) %index.cell, align 4
  %entry = getelementptr %amdcc.Metadata, ptr addrspace(4) %metadata, i32 %index
  %offset = load i32, ptr addrspace(4) %entry, align 4
  ret i32 %offset
}

; For a pointer into the block. One that was made from null, which is -1, stays that far from null.
define ptr addrspace(1) @amdcc.block.redirect(ptr addrspace(3) %pointer, i1 %may_be_null) {
  %block = load ptr addrspace(1), ptr addrspace(3) @amdcc.lds.slot, align 8
  %address = ptrtoint ptr addrspace(3) %pointer to i32
  %offset = sub i32 %address, u0xa0000000
  %moved = getelementptr i8, ptr addrspace(1) %block, i32 %offset
  %quarter = lshr i32 %address, 30
  %is_outside = icmp ne i32 %quarter, 2
  %is_from_null = and i1 %is_outside, %may_be_null
  %past_null = add i32 %address, 1
  %past_null.64 = zext i32 %past_null to i64
  %near_null = inttoptr i64 %past_null.64 to ptr addrspace(1)
  %result = select i1 %is_from_null, ptr addrspace(1) %near_null, ptr addrspace(1) %moved
  ret ptr addrspace(1) %result
}

; For any pointer. A kernel that has no block must not read the slot, not even speculatively.
define ptr @amdcc.block.redirect.flat(ptr %pointer) {
  %is_shared = call i1 @llvm.amdgcn.is.shared(ptr %pointer)
  %narrow = addrspacecast ptr %pointer to ptr addrspace(3)
  %address = ptrtoint ptr addrspace(3) %narrow to i32
  %quarter = lshr i32 %address, 30
  %is_in_quarter = icmp eq i32 %quarter, 2
  %is_moved = and i1 %is_shared, %is_in_quarter
  br i1 %is_moved, label %moved, label %unmoved
moved:
  %block = load volatile ptr addrspace(1), ptr addrspace(3) @amdcc.lds.slot, align 8
  %offset = sub i32 %address, u0xa0000000
  %global = getelementptr i8, ptr addrspace(1) %block, i32 %offset
  %flat = addrspacecast ptr addrspace(1) %global to ptr
  ret ptr %flat
unmoved:
  ret ptr %pointer
}

; Bounds checks on LDS. A tagged pointer is, from the top:
;
;   11 | 9 bits of tag | 2^20 + the low 16 bits of the object's address + the offset
;
; So it is as aligned as the real one, and keeps its tag for about 1 MiB either way.

; The file, line and column of an access, and whether it writes.
%amdcc.Site = type { ptr addrspace(4), i32, i32, i32 }
; The name, address and size of an object.
%amdcc.Entry = type { ptr addrspace(4), ptr addrspace(3), i32 }
; docs/sanitizers.md describes the fields, and the runner reads them.
%amdcc.Fault = type { i32, i32, ptr addrspace(4), i32, i32, ptr addrspace(4), i64, i64, i32, [3 x i32], [3 x i32] }

@__amdcc_lds_fault = linkonce protected addrspace(1) global %amdcc.Fault zeroinitializer, align 8

define i32 @amdcc.bounds.offset(ptr addrspace(3) %pointer, ptr addrspace(3) %start) {
  %address = ptrtoint ptr addrspace(3) %pointer to i32
  %first = ptrtoint ptr addrspace(3) %start to i32
  %offset = sub i32 %address, %first
  ret i32 %offset
}

; Touching no byte is always right.
define void @amdcc.bounds.check(ptr addrspace(4) %name, i32 %size, i32 %offset, i64 %skip, i64 %len, ptr addrspace(4) %site) {
  %skip.32 = trunc i64 %skip to i32
  %first = add i32 %offset, %skip.32
  %size.64 = zext i32 %size to i64
  %is_too_long = icmp ugt i64 %len, %size.64
  %len.32 = trunc i64 %len to i32
  %last_allowed = sub i32 %size, %len.32
  %is_too_far = icmp ugt i32 %first, %last_allowed
  %is_outside = or i1 %is_too_long, %is_too_far
  %touches = icmp ne i64 %len, 0
  %is_bad = and i1 %is_outside, %touches
  br i1 %is_bad, label %bad, label %good, !prof !0
bad:
  call void @amdcc.bounds.fail(ptr addrspace(4) %name, i32 %size, i32 %first, i64 %len, ptr addrspace(4) %site)
  br label %good
good:
  ret void
}

define ptr addrspace(3) @amdcc.bounds.tag(ptr addrspace(3) %object, i32 %tag) {
  %address = ptrtoint ptr addrspace(3) %object to i32
  %low = and i32 %address, u0xffff
  %window = shl i32 %tag, 21
  %middle = or i32 %window, u0xc0100000
  %tagged = or i32 %middle, %low
  %is_null = icmp eq i32 %address, -1
  %bits = select i1 %is_null, i32 -1, i32 %tagged
  %pointer = inttoptr i32 %bits to ptr addrspace(3)
  ret ptr addrspace(3) %pointer
}

; Every work-item writes the same entries before it reads any, so no barrier is needed.
define void @amdcc.bounds.list(ptr addrspace(3) %table, i32 %tag, ptr addrspace(4) %name, ptr addrspace(3) %start, i32 %size) {
  %name.field = getelementptr %amdcc.Entry, ptr addrspace(3) %table, i32 %tag, i32 0
  %start.field = getelementptr %amdcc.Entry, ptr addrspace(3) %table, i32 %tag, i32 1
  %size.field = getelementptr %amdcc.Entry, ptr addrspace(3) %table, i32 %tag, i32 2
  store atomic ptr addrspace(4) %name, ptr addrspace(3) %name.field syncscope("wavefront") monotonic, align 8
  store atomic ptr addrspace(3) %start, ptr addrspace(3) %start.field syncscope("wavefront") monotonic, align 4
  store atomic i32 %size, ptr addrspace(3) %size.field syncscope("wavefront") monotonic, align 4
  ret void
}

; Checks an access, and gives the real pointer.
define ptr addrspace(3) @amdcc.bounds.untag(ptr addrspace(3) %pointer, i1 %may_lack_tag, ptr addrspace(3) %table, i32 %count, i64 %skip, i64 %len, ptr addrspace(4) %site) {
  %address = ptrtoint ptr addrspace(3) %pointer to i32
  %above = sub i32 %address, u0xc0000000
  %tag = lshr i32 %above, 21
  %is_listed = icmp ult i32 %tag, %count
  br i1 %is_listed, label %listed, label %unlisted
listed:
  %name.field = getelementptr %amdcc.Entry, ptr addrspace(3) %table, i32 %tag, i32 0
  %start.field = getelementptr %amdcc.Entry, ptr addrspace(3) %table, i32 %tag, i32 1
  %size.field = getelementptr %amdcc.Entry, ptr addrspace(3) %table, i32 %tag, i32 2
  %name = load atomic ptr addrspace(4), ptr addrspace(3) %name.field syncscope("wavefront") monotonic, align 8
  %start = load atomic ptr addrspace(3), ptr addrspace(3) %start.field syncscope("wavefront") monotonic, align 4
  %size = load atomic i32, ptr addrspace(3) %size.field syncscope("wavefront") monotonic, align 4
  %tagged_start = call ptr addrspace(3) @amdcc.bounds.tag(ptr addrspace(3) %start, i32 %tag)
  %offset = call i32 @amdcc.bounds.offset(ptr addrspace(3) %pointer, ptr addrspace(3) %tagged_start)
  call void @amdcc.bounds.check(ptr addrspace(4) %name, i32 %size, i32 %offset, i64 %skip, i64 %len, ptr addrspace(4) %site)
  %real = getelementptr i8, ptr addrspace(3) %start, i32 %offset
  ret ptr addrspace(3) %real
unlisted:
  %has_no_tag = icmp ult i32 %address, u0xc0000000
  %is_allowed = and i1 %has_no_tag, %may_lack_tag
  %unchecked_len = select i1 %is_allowed, i64 0, i64 %len
  call void @amdcc.bounds.check(ptr addrspace(4) null, i32 0, i32 %address, i64 %skip, i64 %unchecked_len, ptr addrspace(4) %site)
  ret ptr addrspace(3) %pointer
}

define ptr @amdcc.bounds.untag.flat(ptr %pointer, i1 %may_lack_tag, ptr addrspace(3) %table, i32 %count, i64 %skip, i64 %len, ptr addrspace(4) %site) {
  %is_shared = call i1 @llvm.amdgcn.is.shared(ptr %pointer)
  %must_have_tag = xor i1 %may_lack_tag, true
  %is_lds = or i1 %is_shared, %must_have_tag
  br i1 %is_lds, label %lds, label %elsewhere
lds:
  %narrow = addrspacecast ptr %pointer to ptr addrspace(3)
  %real = call ptr addrspace(3) @amdcc.bounds.untag(ptr addrspace(3) %narrow, i1 %may_lack_tag, ptr addrspace(3) %table, i32 %count, i64 %skip, i64 %len, ptr addrspace(4) %site)
  %wide = addrspacecast ptr addrspace(3) %real to ptr
  ret ptr %wide
elsewhere:
  ret ptr %pointer
}

; The first failure of a launch is recorded. A trap stops the whole launch, so no wave takes it
; until the record is complete. One lane acts for its wave, since it cannot wait for another.
define void @amdcc.bounds.fail(ptr addrspace(4) %name, i32 %size, i32 %offset, i64 %len, ptr addrspace(4) %site) cold noinline convergent {
  %lane = call i32 @amdcc.lane()
  %first_lane = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %lane)
  %is_first = icmp eq i32 %lane, %first_lane
  br i1 %is_first, label %claim, label %stop
claim:
  %exchange = cmpxchg ptr addrspace(1) @__amdcc_lds_fault, i32 0, i32 1 monotonic monotonic
  %is_ours = extractvalue { i32, i1 } %exchange, 1
  br i1 %is_ours, label %record, label %wait
record:
  call void @amdcc.bounds.record(ptr addrspace(4) %name, i32 %size, i32 %offset, i64 %len, ptr addrspace(4) %site)
  store atomic i32 2, ptr addrspace(1) @__amdcc_lds_fault release, align 8
  br label %wait
wait:
  %state = load atomic i32, ptr addrspace(1) @__amdcc_lds_fault acquire, align 8
  %is_complete = icmp eq i32 %state, 2
  br i1 %is_complete, label %stop, label %wait
stop:
  call void @llvm.amdgcn.wave.barrier()
  call void @llvm.trap()
  ret void
}

define void @amdcc.bounds.record(ptr addrspace(4) %name, i32 %size, i32 %offset, i64 %len, ptr addrspace(4) %site) {
  %place = load %amdcc.Site, ptr addrspace(4) %site, align 8
  %file = extractvalue %amdcc.Site %place, 0
  %line = extractvalue %amdcc.Site %place, 1
  %column = extractvalue %amdcc.Site %place, 2
  %is_write = extractvalue %amdcc.Site %place, 3
  %offset.64 = sext i32 %offset to i64
  %group.x = call i32 @llvm.amdgcn.workgroup.id.x()
  %group.y = call i32 @llvm.amdgcn.workgroup.id.y()
  %group.z = call i32 @llvm.amdgcn.workgroup.id.z()
  %item.x = call i32 @llvm.amdgcn.workitem.id.x()
  %item.y = call i32 @llvm.amdgcn.workitem.id.y()
  %item.z = call i32 @llvm.amdgcn.workitem.id.z()
  %1 = insertvalue %amdcc.Fault poison, i32 1, 0
  %2 = insertvalue %amdcc.Fault %1, i32 %is_write, 1
  %3 = insertvalue %amdcc.Fault %2, ptr addrspace(4) %file, 2
  %4 = insertvalue %amdcc.Fault %3, i32 %line, 3
  %5 = insertvalue %amdcc.Fault %4, i32 %column, 4
  %6 = insertvalue %amdcc.Fault %5, ptr addrspace(4) %name, 5
  %7 = insertvalue %amdcc.Fault %6, i64 %offset.64, 6
  %8 = insertvalue %amdcc.Fault %7, i64 %len, 7
  %9 = insertvalue %amdcc.Fault %8, i32 %size, 8
  %10 = insertvalue %amdcc.Fault %9, i32 %group.x, 9, 0
  %11 = insertvalue %amdcc.Fault %10, i32 %group.y, 9, 1
  %12 = insertvalue %amdcc.Fault %11, i32 %group.z, 9, 2
  %13 = insertvalue %amdcc.Fault %12, i32 %item.x, 10, 0
  %14 = insertvalue %amdcc.Fault %13, i32 %item.y, 10, 1
  %15 = insertvalue %amdcc.Fault %14, i32 %item.z, 10, 2
  store volatile %amdcc.Fault %15, ptr addrspace(1) @__amdcc_lds_fault, align 8
  ret void
}

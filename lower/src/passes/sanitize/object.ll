; The sizes that only a launch knows.

; `group_segment_size` in the dispatch packet.
define i32 @amdcc.lds.end() {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %field = getelementptr i8, ptr addrspace(4) %packet, i64 28
  %end = load i32, ptr addrspace(4) %field, align 4
  ret i32 %end
}

; A null argument takes no room.
define i32 @amdcc.lds.size(ptr addrspace(3) %object, i32 %end) {
  %start = ptrtoint ptr addrspace(3) %object to i32
  %is_null = icmp eq i32 %start, -1
  %distance = sub i32 %end, %start
  %size = select i1 %is_null, i32 0, i32 %distance
  ret i32 %size
}

define i32 @amdcc.lane() {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  ret i32 %lane
}

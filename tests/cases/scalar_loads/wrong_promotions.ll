; Each line of the kernel breaks one condition, and stores what the vector load and the scalar load
; give. The runner tells them apart, so a test that runs with promotion on and off would fail.

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %p) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %by_lane = getelementptr i32, ptr addrspace(1) %p, i32 %lane
  %skewed = getelementptr i8, ptr addrspace(1) %p, i32 2
  ; Lanes have their own bases.
  call void @both(ptr addrspace(1) %out, i32 0, ptr addrspace(1) %by_lane, i16 0, i64 8, i32 822099968, i32 0)
  ; Only the sum of base and offset is aligned.
  call void @both(ptr addrspace(1) %out, i32 1, ptr addrspace(1) %skewed, i16 0, i64 8, i32 822099968, i32 2)
  ; The stride scales the scalar bound.
  call void @both(ptr addrspace(1) %out, i32 2, ptr addrspace(1) %p, i16 4, i64 4, i32 822099968, i32 8)
  ; The format is 0.
  call void @both(ptr addrspace(1) %out, i32 3, ptr addrspace(1) %p, i16 0, i64 8, i32 822083584, i32 0)
  ; The dword starts in range and ends out of it.
  call void @both(ptr addrspace(1) %out, i32 4, ptr addrspace(1) %p, i16 0, i64 6, i32 822099968, i32 4)
  ret void
}

; Keeps what lane 1 sees.
define void @both(ptr addrspace(1) %out, i32 %row, ptr addrspace(1) %base, i16 %stride, i64 %size, i32 %flags, i32 %offset) {
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %base, i16 %stride, i64 %size, i32 %flags)
  %vector = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %r, i32 %offset, i32 0, i32 0)
  %bits = ptrtoint ptr addrspace(8) %r to i128
  %words = bitcast i128 %bits to <4 x i32>
  %scalar = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %words, i32 %offset, i32 0)
  %first = insertelement <2 x i32> poison, i32 %vector, i32 0
  %pair = insertelement <2 x i32> %first, i32 %scalar, i32 1
  %seen = call <2 x i32> @llvm.amdgcn.readlane.v2i32(<2 x i32> %pair, i32 1)
  %to = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %row
  store <2 x i32> %seen, ptr addrspace(1) %to
  ret void
}

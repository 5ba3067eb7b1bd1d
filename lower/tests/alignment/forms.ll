; Each intrinsic has its resource and its offsets in other places. Data, sizes, formats and the
; cache policy are odd here, so that taking one for an offset would give 1.

declare void @use(...)

; marks: 4 8 16 32 64
define void @raw_loads(ptr addrspace(8) align 256 %r) {
  %a = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %r, i32 4, i32 0, i32 1)
  %b = call float @llvm.amdgcn.raw.ptr.buffer.load.format.f32(ptr addrspace(8) %r, i32 0, i32 8, i32 1)
  %c = call i32 @llvm.amdgcn.raw.ptr.atomic.buffer.load.i32(ptr addrspace(8) %r, i32 16, i32 0, i32 1)
  %d = call float @llvm.amdgcn.raw.ptr.tbuffer.load.f32(ptr addrspace(8) %r, i32 32, i32 0, i32 21, i32 1)
  %e = call <4 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v4i32(ptr addrspace(8) %r, i32 64, i32 0, i32 1)
  call void (...) @use(i32 %a, float %b, i32 %c, float %d, <4 x i32> %e)
  ret void
}

; marks: 4 8 16 32
define void @raw_stores_and_atomics(ptr addrspace(8) align 256 %r, ptr addrspace(8) %data) {
  call void @llvm.amdgcn.raw.ptr.buffer.store.p8(ptr addrspace(8) %data, ptr addrspace(8) %r, i32 4, i32 0, i32 1)
  call void @llvm.amdgcn.raw.ptr.tbuffer.store.i32(i32 1, ptr addrspace(8) %r, i32 8, i32 0, i32 21, i32 1)
  call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 1, ptr addrspace(8) %r, i32 0, i32 16, i32 1)
  call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap.i32(i32 1, i32 3, ptr addrspace(8) %r, i32 32, i32 0, i32 1)
  ret void
}

; marks: 16 8 4 32
define void @to_lds(ptr addrspace(8) align 256 %r, ptr addrspace(3) %lds) {
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %r, ptr addrspace(3) %lds, i32 1, i32 16, i32 0, i32 0, i32 1)
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %r, ptr addrspace(3) %lds, i32 1, i32 16, i32 8, i32 0, i32 1)
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %r, ptr addrspace(3) %lds, i32 1, i32 16, i32 8, i32 4, i32 1)
  call void @llvm.amdgcn.struct.ptr.buffer.load.lds(ptr addrspace(8) %r, ptr addrspace(3) %lds, i32 1, i32 32, i32 64, i32 0, i32 0, i32 1)
  ret void
}

; The stride is 24.
; marks: 8 16 4 256
define void @known_stride(ptr addrspace(1) align 256 %p, i32 %i) {
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 24, i64 4096, i32 159744)
  call void @llvm.amdgcn.struct.ptr.buffer.store.i32(i32 1, ptr addrspace(8) %r, i32 %i, i32 0, i32 0, i32 1)
  %even = shl i32 %i, 1
  call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.add.i32(i32 1, ptr addrspace(8) %r, i32 %even, i32 0, i32 0, i32 1)
  call void @llvm.amdgcn.struct.ptr.buffer.store.i32(i32 1, ptr addrspace(8) %r, i32 %i, i32 0, i32 4, i32 1)
  call void @llvm.amdgcn.struct.ptr.buffer.store.i32(i32 1, ptr addrspace(8) %r, i32 0, i32 0, i32 0, i32 1)
  ret void
}

; The base's alignment says nothing of the stride.
; marks: 1 4
define void @unknown_stride(ptr addrspace(8) align 256 %r, i32 %i) {
  call void @llvm.amdgcn.struct.ptr.buffer.store.i32(i32 1, ptr addrspace(8) %r, i32 %i, i32 0, i32 0, i32 1)
  call void @llvm.amdgcn.struct.ptr.buffer.store.i32(i32 1, ptr addrspace(8) %r, i32 4, i32 0, i32 0, i32 1)
  ret void
}

; A descriptor in a vector can take no attribute.
; marks:
define void @vector_descriptor(<4 x i32> %r) {
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 1, <4 x i32> %r, i32 4, i32 0, i32 0)
  ret void
}

; Every offset is 0, so the base decides.

@table = external addrspace(1) global [64 x i32], align 32
@plain = external addrspace(1) global i8

declare align 64 ptr addrspace(1) @allocate()
declare void @use(ptr)

; marks: 16 1
define amdgpu_kernel void @parameters(ptr addrspace(1) align 16 %p, ptr addrspace(1) %q) {
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  %s = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %q, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %s, i32 0, i32 0, i32 0)
  ret void
}

; marks: 32 8 1 64
define void @globals_and_results() {
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) @table, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  %s = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 2), i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %s, i32 0, i32 0, i32 0)
  %t = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) @plain, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %t, i32 0, i32 0, i32 0)
  %p = call ptr addrspace(1) @allocate()
  %u = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %u, i32 0, i32 0, i32 0)
  ret void
}

; marks: 16
define void @stack() {
  %array = alloca [8 x i32], align 16, addrspace(5)
  %p = addrspacecast ptr addrspace(5) %array to ptr
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr %p, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  call void @use(ptr %p)
  ret void
}

; marks: 8 32
define void @attributes_of_the_maker(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) align 8 %p, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  %s = call align 32 ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %q, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %s, i32 0, i32 0, i32 0)
  ret void
}

; The struct takes 24 bytes, and its array starts at 4.
; marks: 2 16 8 4 16
define void @addresses(ptr addrspace(1) align 64 %p, i64 %i) {
  %a = getelementptr i8, ptr addrspace(1) %p, i64 2
  %ra = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %a, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %ra, i32 0, i32 0, i32 0)
  %b = getelementptr <3 x i32>, ptr addrspace(1) %p, i64 %i
  %rb = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %b, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %rb, i32 0, i32 0, i32 0)
  %c = getelementptr { i8, [5 x i32] }, ptr addrspace(1) %p, i64 %i
  %rc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %c, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %rc, i32 0, i32 0, i32 0)
  %d = getelementptr { i8, [5 x i32] }, ptr addrspace(1) %p, i64 0, i32 1, i64 %i
  %rd = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %d, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %rd, i32 0, i32 0, i32 0)
  %e = getelementptr { i8, [5 x i32] }, ptr addrspace(1) %p, i64 0, i32 1, i64 3
  %re = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %e, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %re, i32 0, i32 0, i32 0)
  ret void
}

; marks: 128 8
define void @masks(ptr addrspace(1) %p, i64 %address) {
  %masked = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %p, i64 -128)
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %masked, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  %rounded = and i64 %address, -8
  %q = inttoptr i64 %rounded to ptr addrspace(1)
  %s = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %q, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %s, i32 0, i32 0, i32 0)
  ret void
}

; A generic null becomes 0xFFFFFFFF in local memory.
; marks: 1
define void @cast_to_local(ptr align 16 %p) {
  %local = addrspacecast ptr %p to ptr addrspace(3)
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p3(ptr addrspace(3) %local, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  ret void
}

; marks: 4 1
define void @chosen_or_loaded(ptr addrspace(8) align 16 %a, ptr addrspace(8) align 4 %b, i1 %c, ptr addrspace(1) align 16 %p) {
  %r = select i1 %c, ptr addrspace(8) %a, ptr addrspace(8) %b
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  %s = load ptr addrspace(8), ptr addrspace(1) %p, align 16
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %s, i32 0, i32 0, i32 0)
  ret void
}

; The address is a multiple of 4, but the base and the offset are not.
; marks: 2
define void @misaligned_parts(ptr addrspace(1) align 4 %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 2
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %q, i16 0, i64 4096, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 2, i32 0, i32 0)
  ret void
}

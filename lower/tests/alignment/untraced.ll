; A resource that is not traced to its base gets the least of its function's bases, if it is sure
; to have one of them.

declare ptr addrspace(8) @another()
declare void @change(ptr addrspace(5))

; marks: 8 8
define void @from_a_vector(ptr addrspace(8) align 16 %a, ptr addrspace(1) align 8 %p, i32 %i) {
  %b = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 4096, i32 159744)
  %one = insertelement <2 x ptr addrspace(8)> poison, ptr addrspace(8) %a, i32 0
  %two = insertelement <2 x ptr addrspace(8)> %one, ptr addrspace(8) %b, i32 1
  %r = extractelement <2 x ptr addrspace(8)> %two, i32 %i
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  %fat = addrspacecast ptr addrspace(8) %r to ptr addrspace(7)
  store <4 x i32> zeroinitializer, ptr addrspace(7) %fat, align 16
  ret void
}

; marks: 8
define void @from_either_variable(ptr addrspace(8) align 16 %a, ptr addrspace(8) align 8 %b, i1 %c) {
  %x = alloca ptr addrspace(8), align 16, addrspace(5)
  %y = alloca ptr addrspace(8), align 16, addrspace(5)
  store ptr addrspace(8) %a, ptr addrspace(5) %x, align 16
  store ptr addrspace(8) %b, ptr addrspace(5) %y, align 16
  %either = select i1 %c, ptr addrspace(5) %x, ptr addrspace(5) %y
  %r = load ptr addrspace(8), ptr addrspace(5) %either, align 16
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  ret void
}

; marks: 1
define void @one_from_a_call(ptr addrspace(8) align 16 %a, i32 %i) {
  %b = call ptr addrspace(8) @another()
  %one = insertelement <2 x ptr addrspace(8)> poison, ptr addrspace(8) %a, i32 0
  %two = insertelement <2 x ptr addrspace(8)> %one, ptr addrspace(8) %b, i32 1
  %r = extractelement <2 x ptr addrspace(8)> %two, i32 %i
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  ret void
}

; marks: 16 1 1 1
define void @from_outside(ptr addrspace(8) align 16 %a, { ptr addrspace(8) } %given, i128 %bits, ptr addrspace(1) %p) {
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %a, i32 0, i32 0, i32 0)
  %member = extractvalue { ptr addrspace(8) } %given, 0
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %member, i32 0, i32 0, i32 0)
  %cast = inttoptr i128 %bits to ptr addrspace(8)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %cast, i32 0, i32 0, i32 0)
  %loaded = load ptr addrspace(8), ptr addrspace(1) %p, align 16
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %loaded, i32 0, i32 0, i32 0)
  ret void
}

; marks: 1
define void @variable_escapes(ptr addrspace(8) align 16 %a) {
  %x = alloca ptr addrspace(8), align 16, addrspace(5)
  store ptr addrspace(8) %a, ptr addrspace(5) %x, align 16
  call void @change(ptr addrspace(5) %x)
  %r = load ptr addrspace(8), ptr addrspace(5) %x, align 16
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  ret void
}

; marks: 1
define void @bits_overwritten(ptr addrspace(8) align 16 %a, i8 %low) {
  %x = alloca ptr addrspace(8), align 16, addrspace(5)
  store ptr addrspace(8) %a, ptr addrspace(5) %x, align 16
  store i8 %low, ptr addrspace(5) %x, align 16
  %r = load ptr addrspace(8), ptr addrspace(5) %x, align 16
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  ret void
}

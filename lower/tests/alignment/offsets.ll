; The base is a multiple of 256 throughout, so the offsets decide.

; marks: 256 8 1 4 256
define void @constants(ptr addrspace(8) align 256 %r) {
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 24, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 7, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 -4, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 1024, i32 0, i32 0)
  ret void
}

; 2 + 2 is a multiple of 4, but neither part is.
; marks: 2 4 1
define void @scalar_offset(ptr addrspace(8) align 256 %r, i32 %x) {
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 2, i32 2, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 16, i32 4, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 16, i32 %x, i32 0)
  ret void
}

; marks: 1 4 8 32 4 4 16 4 4
define void @arithmetic(ptr addrspace(8) align 256 %r, i32 %x, i32 %y) {
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %x, i32 0, i32 0)
  %by12 = mul i32 %x, 12
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %by12, i32 0, i32 0)
  %by8 = shl i32 %y, 3
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %by8, i32 0, i32 0)
  %product = mul i32 %by12, %by8
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %product, i32 0, i32 0)
  %sum = add i32 %by12, %by8
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %sum, i32 0, i32 0)
  %difference = sub i32 %by8, %by12
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %difference, i32 0, i32 0)
  %masked = and i32 %by12, -16
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %masked, i32 0, i32 0)
  %or = or i32 %by8, 4
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %or, i32 0, i32 0)
  %xor = xor i32 %by8, %by12
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %xor, i32 0, i32 0)
  ret void
}

; marks: 16 4 1 1 1
define void @shifts(ptr addrspace(8) align 256 %r, i32 %x, i32 %bits) {
  %by16 = shl i32 %x, 4
  %left = shl i32 %by16, %bits
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %left, i32 0, i32 0)
  %right = lshr i32 %by16, 2
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %right, i32 0, i32 0)
  %far = ashr i32 %by16, 9
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %far, i32 0, i32 0)
  %any = lshr i32 %by16, %bits
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %any, i32 0, i32 0)
  %quotient = udiv i32 %by16, %bits
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %quotient, i32 0, i32 0)
  ret void
}

; marks: 8 2 1
define void @casts(ptr addrspace(8) align 256 %r, i64 %wide, i8 %narrow, <2 x i16> %pair) {
  %by8 = mul i64 %wide, 8
  %cut = trunc i64 %by8 to i32
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %cut, i32 0, i32 0)
  %by2 = shl i8 %narrow, 1
  %extended = sext i8 %by2 to i32
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %extended, i32 0, i32 0)
  %lanes = shl <2 x i16> %pair, <i16 0, i16 4>
  %joined = bitcast <2 x i16> %lanes to i32
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %joined, i32 0, i32 0)
  ret void
}

; marks: 4 8 16
define void @choices(ptr addrspace(8) align 256 %r, i1 %c, i32 %x) {
  %by16 = shl i32 %x, 4
  %chosen = select i1 %c, i32 %by16, i32 20
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %chosen, i32 0, i32 0)
  %clamped = call i32 @llvm.umin.i32(i32 %by16, i32 1000)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %clamped, i32 0, i32 0)
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %by16)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %first, i32 0, i32 0)
  ret void
}

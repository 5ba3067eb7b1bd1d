; Unoptimized code keeps its values in allocas.

declare void @change(ptr addrspace(5))

; marks: 8
define amdgpu_kernel void @through_generic_addresses(ptr addrspace(1) align 16 %p, i32 %x) {
  %p.slot = alloca ptr addrspace(1), addrspace(5)
  %r.slot = alloca ptr addrspace(8), addrspace(5)
  %p.address = addrspacecast ptr addrspace(5) %p.slot to ptr
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %r.slot)
  store ptr addrspace(1) %p, ptr %p.address
  %base = load ptr addrspace(1), ptr %p.address
  %made = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %base, i16 0, i64 4096, i32 159744)
  store ptr addrspace(8) %made, ptr addrspace(5) %r.slot
  %r = load ptr addrspace(8), ptr addrspace(5) %r.slot
  %offset = mul i32 %x, 8
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %offset, i32 0, i32 0)
  ret void
}

; Every store counts, whenever it happens.
; marks: 4 4
; optimized: 16 4
define void @updated(ptr addrspace(8) align 256 %r) {
  %slot = alloca i32, addrspace(5)
  store i32 16, ptr addrspace(5) %slot
  %first = load i32, ptr addrspace(5) %slot
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %first, i32 0, i32 0)
  %sum = add i32 %first, 4
  store i32 %sum, ptr addrspace(5) %slot
  %second = load i32, ptr addrspace(5) %slot
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %second, i32 0, i32 0)
  ret void
}

; marks: 1
define void @passed_to_a_call(ptr addrspace(8) align 256 %r) {
  %slot = alloca i32, addrspace(5)
  store i32 16, ptr addrspace(5) %slot
  call void @change(ptr addrspace(5) %slot)
  %offset = load i32, ptr addrspace(5) %slot
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %offset, i32 0, i32 0)
  ret void
}

; marks: 1
define void @address_stored(ptr addrspace(8) align 256 %r, ptr addrspace(1) %out) {
  %slot = alloca i32, addrspace(5)
  store i32 16, ptr addrspace(5) %slot
  store ptr addrspace(5) %slot, ptr addrspace(1) %out
  call void @change(ptr addrspace(5) null)
  %offset = load i32, ptr addrspace(5) %slot
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %offset, i32 0, i32 0)
  ret void
}

; marks: 1
define void @read_in_part(ptr addrspace(8) align 256 %r, i64 %x) {
  %slot = alloca i64, addrspace(5)
  %by16 = shl i64 %x, 4
  store i64 %by16, ptr addrspace(5) %slot
  %high = getelementptr i8, ptr addrspace(5) %slot, i32 4
  %offset = load i32, ptr addrspace(5) %high
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %offset, i32 0, i32 0)
  ret void
}

; marks: 1
define void @volatile(ptr addrspace(8) align 256 %r) {
  %slot = alloca i32, addrspace(5)
  store volatile i32 16, ptr addrspace(5) %slot
  %offset = load volatile i32, ptr addrspace(5) %slot
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %offset, i32 0, i32 0)
  ret void
}

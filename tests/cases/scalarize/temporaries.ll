; Lanes that are inserted into one loaded vector must not reach each other, nor a stale vector memory.
@v = internal addrspace(1) global <4 x i32> <i32 1, i32 2, i32 3, i32 4>
@flags = internal addrspace(1) global <8 x i1> <i1 0, i1 1, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0>

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %one) {
  %own = alloca <2 x i32>, addrspace(5)
  %old = load <4 x i32>, ptr addrspace(1) @v
  %first = insertelement <4 x i32> %old, i32 20, i32 %one
  %two = add i32 %one, 1
  %second = insertelement <4 x i32> %old, i32 30, i32 %two
  store <4 x i32> %first, ptr addrspace(1) @v
  %stale = extractelement <4 x i32> %old, i32 %one
  store <4 x i32> %second, ptr addrspace(1) @v
  %new = load <4 x i32>, ptr addrspace(1) @v
  store <4 x i32> %new, ptr addrspace(1) %out

  store <2 x i32> <i32 5, i32 6>, ptr addrspace(5) %own
  %saved = load <2 x i32>, ptr addrspace(5) %own
  store <2 x i32> zeroinitializer, ptr addrspace(5) %own
  store <2 x i32> %saved, ptr addrspace(5) %own
  %restored = load i32, ptr addrspace(5) %own

  %bits = load <8 x i1>, ptr addrspace(1) @flags
  %bit = extractelement <8 x i1> %bits, i32 %one
  %flag = zext i1 %bit to i32
  %a = insertelement <3 x i32> poison, i32 %stale, i32 0
  %b = insertelement <3 x i32> %a, i32 %restored, i32 1
  %rest = insertelement <3 x i32> %b, i32 %flag, i32 2
  %tail = getelementptr i32, ptr addrspace(1) %out, i32 4
  store <3 x i32> %rest, ptr addrspace(1) %tail
  ret void
}

; What accesses and variables have beside their types.
$shared = comdat any
@zeros = internal addrspace(1) global [2 x [2 x <2 x i16>]] [[2 x <2 x i16>] zeroinitializer, [2 x <2 x i16>] [<2 x i16> undef, <2 x i16> <i16 1, i16 2>]]
@tail = internal addrspace(4) constant <{ <2 x half>, [2 x <2 x half>] }> <{ <2 x half> <half 1.0, half 2.0>, [2 x <2 x half>] zeroinitializer }>
@vast = internal addrspace(1) global [1000000000 x <2 x i8>] zeroinitializer
@computed = internal addrspace(1) global <2 x i32> bitcast (i64 ptrtoint (ptr addrspace(1) @elsewhere to i64) to <2 x i32>)
@elsewhere = external addrspace(1) global [2 x <3 x float>]
@shared = linkonce_odr dso_local addrspace(1) global <3 x i8> <i8 1, i8 2, i8 3>, section "own", comdat, align 64
@dynamic = external addrspace(3) global [0 x <3 x i32>]
@counts = internal addrspace(3) global [2 x <3 x i32>] undef

define [2 x <3 x i32>] @f(ptr %out, i32 %n) {
  %rows = alloca <3 x i32>, i32 %n, addrspace(5)
  %a = load volatile <3 x i32>, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @counts, i32 16)
  store volatile <3 x i32> %a, ptr addrspace(5) %rows
  store atomic i32 1, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @counts, i32 16) syncscope("workgroup") release, align 16
  %b = cmpxchg weak ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @counts, i32 20), i32 1, i32 2 acquire monotonic
  %c = load <3 x float>, ptr addrspace(1) @elsewhere, !nontemporal !0
  store <3 x float> %c, ptr %out
  %whole = load [2 x <3 x i32>], ptr addrspace(3) @counts
  ret [2 x <3 x i32>] %whole
}

!0 = !{i32 1}

@tile = internal addrspace(3) global [4 x i32] poison, align 4, !absolute_symbol !0

define amdgpu_kernel void @k() sanitize_address {
  store i32 1, ptr addrspace(3) @tile
  ret void
}

!0 = !{i32 0, i32 1}

@flag = internal addrspace(3) global i32 poison, align 4

define amdgpu_kernel void @k(ptr addrspace(1) %out) sanitize_address {
  %old = atomicrmw volatile add ptr addrspace(3) @flag, i32 1 syncscope("wavefront") monotonic
  %pair = cmpxchg weak ptr addrspace(3) @flag, i32 1, i32 2 syncscope("workgroup-one-as") release monotonic
  fence syncscope("agent") release, !mmra !0
  call void @llvm.amdgcn.s.barrier()
  ret void
}

!0 = !{!"amdgpu-synchronize-as", !"local"}

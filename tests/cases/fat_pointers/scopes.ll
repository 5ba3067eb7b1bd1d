; The cache bits are those that LLVM gives the same accesses through a global pointer.

define amdgpu_kernel void @k(ptr addrspace(8) %r) {
  %p = addrspacecast ptr addrspace(8) %r to ptr addrspace(7)
  %seen = load atomic i32, ptr addrspace(7) %p syncscope("agent") acquire, align 4
  %again = load volatile i32, ptr addrspace(7) %p, align 4
  %sum = add i32 %seen, %again
  store atomic i32 %sum, ptr addrspace(7) %p syncscope("agent") release, align 4
  ret void
}

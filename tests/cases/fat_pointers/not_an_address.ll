define ptr @cast(ptr addrspace(7) %p, ptr addrspace(1) %g) {
  %flat = addrspacecast ptr addrspace(7) %p to ptr
  %fat = addrspacecast ptr addrspace(1) %g to ptr addrspace(7)
  %old = atomicrmw add ptr addrspace(7) %fat, i128 1 monotonic
  call void asm sideeffect "", "v"(ptr addrspace(7) %p)
  ret ptr %flat
}

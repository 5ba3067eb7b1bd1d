define amdgpu_kernel void @k(ptr addrspace(1) %masks) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %masks, i32 %lane
  %mask = load i32, ptr addrspace(1) %at
  %low = trunc i32 %mask to i4
  %elements = bitcast i4 %low to <4 x i1>
  %first = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> %elements, i1 false)
  store i32 %first, ptr addrspace(1) %at
  ret void
}

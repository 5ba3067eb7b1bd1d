define void @f(i32 %i) "warn-stack-size"="16" {
  %table = alloca [4096 x i32], addrspace(5)
  %p = getelementptr i32, ptr addrspace(5) %table, i32 %i
  store volatile i32 1, ptr addrspace(5) %p
  ret void
}

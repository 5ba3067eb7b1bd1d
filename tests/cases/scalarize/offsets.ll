; Every way to spell an address: nested constants, bytes, another type's steps, one index twice.
@t = internal addrspace(3) global [2 x [2 x <3 x i32>]] undef, align 16
@d = internal addrspace(1) global [2 x <4 x i32>] [<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i32> <i32 5, i32 6, i32 7, i32 8>]

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %one) {
entry:
  store i32 10, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @t, i32 36)
  %nested = load i32, ptr getelementptr (<3 x i32>, ptr addrspacecast (ptr addrspace(3) getelementptr ([2 x <3 x i32>], ptr addrspace(3) @t, i32 1) to ptr), i32 0, i32 1)

  %row = getelementptr [2 x <3 x i32>], ptr addrspace(3) @t, i32 %one
  %diagonal = getelementptr <3 x i32>, ptr addrspace(3) %row, i32 %one
  store <3 x i32> <i32 11, i32 12, i32 13>, ptr addrspace(3) %diagonal
  %scaled = mul i32 %one, 48
  %offset = or disjoint i32 %scaled, 8
  %bytes = getelementptr i8, ptr addrspace(3) @t, i32 %offset
  %z = load i32, ptr addrspace(3) %bytes

  %step = getelementptr [4 x float], ptr addrspace(1) @d, i32 %one, i32 2
  %stepped = load i32, ptr addrspace(1) %step
  br label %loop

loop:
  %p = phi ptr addrspace(1) [ getelementptr (i8, ptr addrspace(1) @d, i64 20), %entry ], [ %previous, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %y = load i32, ptr addrspace(1) %p
  %total = add i32 %sum, %y
  %previous = getelementptr i8, ptr addrspace(1) %p, i64 -16
  %more = icmp uge ptr addrspace(1) %previous, @d
  br i1 %more, label %loop, label %end

end:
  %a = insertelement <4 x i32> poison, i32 %nested, i32 0
  %b = insertelement <4 x i32> %a, i32 %z, i32 1
  %c = insertelement <4 x i32> %b, i32 %stepped, i32 2
  %all = insertelement <4 x i32> %c, i32 %total, i32 3
  store <4 x i32> %all, ptr addrspace(1) %out
  ret void

unreached:
  %self = select i1 %more, ptr addrspace(1) %self, ptr addrspace(1) @d
  store i32 0, ptr addrspace(1) %self
  ret void
}

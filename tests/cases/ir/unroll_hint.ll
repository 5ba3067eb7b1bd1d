declare i1 @more()

define void @f() {
  br label %loop
loop:
  %again = call i1 @more()
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.full"}}

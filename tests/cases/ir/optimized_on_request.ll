define i32 @f() {
  %sum = add i32 40, 2
  ret i32 %sum
}

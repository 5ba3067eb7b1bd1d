define void @f() "target-cpu"="gfx90a" {
  ret void
}

define void @g() "target-cpu"="gfx1100" {
  ret void
}

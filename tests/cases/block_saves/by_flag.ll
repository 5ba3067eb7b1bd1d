declare void @refill()

define <4 x i32> @keep(<4 x i32> %v) "target-cpu"="gfx1200" "target-features"="+wavefrontsize32" {
  call void @refill()
  ret <4 x i32> %v
}

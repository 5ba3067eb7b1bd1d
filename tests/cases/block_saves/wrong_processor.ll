declare void @refill()

define <4 x i32> @keep(<4 x i32> %v) "target-cpu"="gfx1100" "target-features"="+block-vgpr-csr" {
  call void @refill()
  ret <4 x i32> %v
}

//! Launches: their sizes, their arguments, and what a kernel is told about them.

use amdcc_sim::Argument;

use crate::support::{PROCESSORS, launch, output, zeros};

#[test]
fn waves_exchange_values_through_a_local_argument() {
    let ir = "
        declare i64 @_Z13get_global_idj(i32)
        declare void @_Z7barrierj(i32)
        define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %tile, i32 %last) {
          %global = call i64 @_Z13get_global_idj(i32 0)
          %value = trunc i64 %global to i32
          %local = call i32 @llvm.amdgcn.workitem.id.x()
          %own = getelementptr i32, ptr addrspace(3) %tile, i32 %local
          store i32 %value, ptr addrspace(3) %own
          call void @_Z7barrierj(i32 1)
          %mirror = sub i32 %last, %local
          %other = getelementptr i32, ptr addrspace(3) %tile, i32 %mirror
          %found = load i32, ptr addrspace(3) %other
          %to = getelementptr i32, ptr addrspace(1) %out, i64 %global
          store i32 %found, ptr addrspace(1) %to
          ret void
        }";
    let expected: Vec<_> = (0..300).map(|id| id / 100 * 100 + 99 - id % 100).collect();
    for processor in PROCESSORS {
        let arguments = vec![zeros(300), Argument::Local(400), Argument::Value(vec![99, 0, 0, 0])];
        assert_eq!(output(processor, ir, &launch(300, 100), arguments), expected);
    }
}

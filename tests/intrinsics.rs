//! The list against which `asm` labels are checked agrees with the LLVM in use.

use amdcc_builtins::is_intrinsic;
use amdcc_llvm::Llvm;
use amdcc_llvm::inkwell::intrinsics::Intrinsic;

#[test]
fn llvm_knows_each_listed_name() {
    Llvm::load().unwrap();
    for line in include_str!("../builtins/tables/intrinsics.txt").lines() {
        let name = format!("llvm.{}", line.trim_end_matches(".*"));
        let found = Intrinsic::find(&name).unwrap_or_else(|| panic!("LLVM lacks {name}"));
        assert_eq!(found.is_overloaded(), line.ends_with(".*"), "{name}");
    }
}

#[test]
fn only_an_overloaded_name_takes_types() {
    assert!(is_intrinsic("llvm.amdgcn.raw.buffer.load.v4f32"));
    assert!(is_intrinsic("llvm.amdgcn.s.barrier"));
    assert!(!is_intrinsic("llvm.amdgcn.s.barrier.i32"));
    assert!(!is_intrinsic("llvm.amdgcn.raw.buffer.loadf32"));
}

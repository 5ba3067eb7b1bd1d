//! Tells gfx12's named barriers from data.

use amdcc_llvm::ir::{TypeKind, Variable};

use crate::spaces::LDS;

/// One has an address in LDS, but no bytes there.
pub(crate) fn is_named_barrier(variable: Variable) -> bool {
    variable.value().ty().address_space() == Some(LDS)
        && variable.content_type().contains(|ty| ty.kind() == TypeKind::Target)
}

#[cfg(test)]
mod tests {
    use amdcc_llvm::{Llvm, ir};

    #[test]
    fn data_of_an_unusual_type_is_no_barrier() {
        let text = r#"
            %opaque = type opaque
            @barriers = addrspace(3) global [2 x { target("amdgcn.named.barrier", 0) }] poison
            @quads = addrspace(3) global [2 x fp128] poison
            @unknown = external addrspace(3) global %opaque"#;
        let context = Llvm::load().unwrap().context();
        let module = context.parse("test.ll", text.as_bytes()).unwrap();
        let verdicts = Vec::from_iter(ir::variables(&module).map(super::is_named_barrier));
        assert_eq!(verdicts, [true, false, false]);
    }
}

//! Tells gfx12's named barriers from data.

use amdcc_llvm::ir::{Type, TypeKind, Variable};

use crate::spaces::LDS;

/// One has an address in LDS, but no bytes there.
pub(crate) fn is_named_barrier(variable: Variable) -> bool {
    fn is_barrier(ty: Type) -> bool {
        match ty.kind() {
            TypeKind::Array(element, _) => is_barrier(element),
            TypeKind::Struct(fields) => fields.into_iter().any(is_barrier),
            kind => kind == TypeKind::Other,
        }
    }
    let is_local = variable.value().ty().address_space() == Some(LDS);
    is_local && is_barrier(variable.content_type())
}

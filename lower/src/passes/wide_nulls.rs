//! Keeps null resources in initializers from LLVM 22's object writer.
//!
//! It takes every pointer for a number of at most 8 bytes, and fills the rest of a wider one with
//! whatever lies beside that number in the compiler's memory. An array of one null has the same
//! size and alignment, and is written as zeros.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Type, Value};

use crate::spaces::{FAT_POINTER, RESOURCE, STRIDED_POINTER};

pub(crate) fn wrap_wide_nulls(module: &Module) {
    for old in Vec::from_iter(ir::variables(module)) {
        let Some(contents) = old.initializer().and_then(wrapped) else { continue };
        let (name, address) = (old.value().name().into_owned(), old.value());
        let space = address.ty().address_space().expect("a variable is a pointer");
        let alignment = address.declared_alignment().unwrap_or(0) as u32;
        let new = old.add_like(contents.ty(), space, Some(contents), alignment).value();
        address.replace_uses_with(new);
        old.erase();
        new.set_name(&name);
    }
}

/// `None` if the constant is written rightly as it is.
fn wrapped(constant: Value) -> Option<Value> {
    let ty = constant.ty();
    // A struct in a vector's place would have another alignment.
    if !ty.contains(is_wide_pointer) || ty.lanes().is_some() {
        return None;
    }
    if ty.address_space().is_some() {
        return constant.is_zero().then(|| ty.array(1).zero());
    }
    let members = constant.is_compound_constant().then(|| constant.members()).flatten()?;
    let new = Vec::from_iter(members.iter().map(|&it| wrapped(it).unwrap_or(it)));
    (new != members).then(|| Value::structure(&new, ty.packing()))
}

fn is_wide_pointer(ty: Type) -> bool {
    matches!(ty.address_space(), Some(FAT_POINTER | RESOURCE | STRIDED_POINTER))
}

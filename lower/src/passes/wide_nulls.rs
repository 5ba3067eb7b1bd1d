//! Keeps null resources in initializers from LLVM 22's object writer.
//!
//! It takes every pointer for a number of at most 8 bytes, and fills the rest of a wider one with
//! whatever lies beside that number in the compiler's memory. An array of one null has the same
//! size and alignment, and is written as zeros.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Layout, Type, TypeKind, Value};

const WIDEST_WRITTEN_POINTER: u64 = 8;

pub(crate) fn wrap_wide_nulls(module: &Module) {
    let layout = Layout::of(module);
    for old in Vec::from_iter(ir::variables(module)) {
        let Some(contents) = old.initializer().and_then(|it| wrapped(it, layout)) else { continue };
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
fn wrapped<'m>(constant: Value<'m>, layout: Layout<'m>) -> Option<Value<'m>> {
    let ty = constant.ty();
    if !holds_wide_pointer(ty, layout) {
        return None;
    }
    if ty.address_space().is_some() {
        return constant.is_zero().then(|| ty.array(1).zero());
    }
    let members = constant.is_compound_constant().then(|| constant.members()).flatten()?;
    let new = Vec::from_iter(members.iter().map(|&it| wrapped(it, layout).unwrap_or(it)));
    (new != members).then(|| ty.structure_of(&new))
}

fn holds_wide_pointer<'m>(ty: Type<'m>, layout: Layout<'m>) -> bool {
    match ty.kind() {
        TypeKind::Pointer(_) => layout.size_of(ty) > WIDEST_WRITTEN_POINTER,
        TypeKind::Array(element, _) => holds_wide_pointer(element, layout),
        TypeKind::Struct(fields) => fields.into_iter().any(|it| holds_wide_pointer(it, layout)),
        _ => false,
    }
}

//! Changes to functions and global variables.

use inkwell::GlobalVisibility;
use inkwell::module::Module;
use inkwell::types::AsTypeRef;
use inkwell::values::{AsValueRef, GlobalValue};
use llvm_sys::core::*;

/// Marks `global` as `dso_local`. The C API does so only as a side effect of hiding a symbol.
pub fn set_dso_local(global: GlobalValue) {
    let visibility = global.get_visibility();
    global.set_visibility(GlobalVisibility::Hidden);
    global.set_visibility(visibility);
}

/// Makes every use of `old` one of `new`, and deletes `old`. As with inkwell's own ways to erase, no
/// handle to it, or to a constant that contains it, may be used afterwards.
pub fn replace_global<'ctx>(old: GlobalValue<'ctx>, new: GlobalValue<'ctx>) {
    assert!(old != new && old.as_pointer_value().get_type() == new.as_pointer_value().get_type());
    let old = old.as_value_ref();
    // SAFETY: the two have one type, and `old` has no uses left when it is deleted.
    unsafe {
        LLVMReplaceAllUsesWith(old, new.as_value_ref());
        if LLVMIsAFunction(old).is_null() { LLVMDeleteGlobal(old) } else { LLVMDeleteFunction(old) }
    }
}

/// An unnamed alias of `target`, with the type and the address space of `like`.
pub fn add_alias<'ctx>(
    module: &Module<'ctx>,
    like: GlobalValue<'ctx>,
    target: GlobalValue<'ctx>,
) -> GlobalValue<'ctx> {
    let pointer = like.as_pointer_value().get_type();
    let target = target.as_pointer_value().const_cast(pointer);
    // SAFETY: the operands are live, and the target is a constant in the alias's address space.
    unsafe {
        let (ty, space) = (
            like.get_value_type().as_type_ref(),
            LLVMGetPointerAddressSpace(pointer.as_type_ref()),
        );
        GlobalValue::new(LLVMAddAlias2(
            module.as_mut_ptr(),
            ty,
            space,
            target.as_value_ref(),
            c"".as_ptr(),
        ))
    }
}

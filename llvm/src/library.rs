//! Links the needed part of a bitcode library into a module.

use std::mem::ManuallyDrop;
use std::path::Path;
use std::{iter, ptr};

use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::{Linkage, Module};
use inkwell::values::{AsValueRef, GlobalValue};
use llvm_sys::bit_reader::LLVMGetBitcodeModuleInContext2;
use llvm_sys::core::{
    LLVMAliasGetAliasee, LLVMGetFirstGlobalAlias, LLVMGetNextGlobalAlias, LLVMReplaceAllUsesWith,
};

use crate::Context;
use crate::ir::Globals;

impl Context {
    /// Reads a library's symbols. The body of a function is read when it is linked.
    pub fn open_library(&self, path: &Path) -> Result<Module<'_>, String> {
        let buffer = MemoryBuffer::create_from_file(path).map_err(|reason| reason.to_string())?;
        let (buffer, mut module) = (ManuallyDrop::new(buffer), ptr::null_mut());
        // SAFETY: the module takes the buffer over.
        unsafe {
            match LLVMGetBitcodeModuleInContext2(self.raw(), buffer.as_mut_ptr(), &mut module) {
                0 => Ok(Module::new(module)),
                _ => Err(self.last_failure()),
            }
        }
    }

    /// Moves into `module` the definitions that it refers to, and those that they refer to. They
    /// arrive as `linkonce_odr`, which is what makes LLVM leave the others behind.
    pub fn link_needed(&self, module: &Module, library: Module) -> Result<(), String> {
        for list in ["llvm.used", "llvm.compiler.used"] {
            // SAFETY: nothing refers to these lists.
            library.get_global(list).into_iter().for_each(|list| unsafe { list.delete() });
        }
        for symbol in symbols(&library).filter(|symbol| !symbol.is_declaration()) {
            if !matches!(symbol.get_linkage(), Linkage::Internal | Linkage::Private) {
                symbol.set_linkage(Linkage::LinkOnceODR);
            }
        }
        if Globals::of(module).link(library) { Ok(()) } else { Err(self.last_failure()) }
    }

    fn last_failure(&self) -> String {
        self.take_reports().pop().map(|report| report.message).unwrap_or_default()
    }
}

/// The functions, variables and aliases of `module`.
pub fn symbols<'ctx>(module: &Module<'ctx>) -> impl Iterator<Item = GlobalValue<'ctx>> {
    let functions = module.get_functions().map(|function| function.as_global_value());
    functions.chain(module.get_globals()).chain(aliases(module))
}

/// Gives the users of each chosen alias what it stands for.
pub fn bypass_aliases<'ctx>(module: &Module<'ctx>, is_chosen: impl Fn(&GlobalValue<'ctx>) -> bool) {
    for alias in aliases(module).filter(is_chosen).map(|alias| alias.as_value_ref()) {
        // SAFETY: an alias has the type of what it stands for.
        unsafe { LLVMReplaceAllUsesWith(alias, LLVMAliasGetAliasee(alias)) }
    }
}

fn aliases<'ctx>(module: &Module<'ctx>) -> impl Iterator<Item = GlobalValue<'ctx>> {
    let present = |alias: llvm_sys::prelude::LLVMValueRef| (!alias.is_null()).then_some(alias);
    // SAFETY: the aliases of a live module are live, and each is a global value.
    unsafe {
        let first = present(LLVMGetFirstGlobalAlias(module.as_mut_ptr()));
        iter::successors(first, move |&alias| present(LLVMGetNextGlobalAlias(alias)))
            .map(|alias| GlobalValue::new(alias))
    }
}

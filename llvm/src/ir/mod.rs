//! Handles for reading and changing verified IR of any origin.
//!
//! inkwell sorts values by type and panics on those that it does not expect, such as metadata
//! operands. Here every operand is a [`Value`], and a question that does not apply gives `None`.
//! A handle borrows its module, and must not be kept while LLVM's passes run on it.
//!
//! | To | See |
//! | --- | --- |
//! | Walk a module | [`functions`], [`variables`], [`Function::instructions`], [`BlockOrder`] |
//! | Ask about a value | `value`, `instruction`, `call`, `constant`, `types`, [`Layout`] |
//! | Add to it | [`Builder`], [`Globals`] |
//! | Change it | `edit`, `flow`, `signature`, `attributes`, `metadata` |

mod attributes;
mod builder;
mod call;
mod constant;
mod debug_types;
mod edit;
mod flow;
mod function;
mod globals;
mod instruction;
mod layout;
mod linkage;
mod metadata;
mod names;
mod order;
mod signature;
mod types;
mod value;
mod variable;

pub use builder::Builder;
pub use call::{Call, InlineAssembly};
pub use constant::Constant;
pub use debug_types::DeclaredType;
pub use function::{Block, Function, functions, kernels};
pub use globals::Globals;
pub use inkwell::module::Linkage;
pub use layout::{ByteOffset, Layout};
pub use llvm_sys::{
    LLVMAtomicOrdering as Ordering, LLVMAtomicRMWBinOp as AtomicOperation,
    LLVMIntPredicate as IntegerPredicate, LLVMOpcode as Opcode,
    LLVMRealPredicate as FloatPredicate,
};
pub use names::{Detail, demangled};
pub use order::BlockOrder;
pub use types::{Packing, Type, TypeKind};
pub use value::Value;
pub use variable::{Variable, variables};

use std::ffi::c_char;
use std::{iter, slice};

use llvm_sys::prelude::LLVMValueRef;

const UNNAMED: *const c_char = c"".as_ptr();

/// Walks one of LLVM's linked lists.
fn list<T>(first: *mut T, next: impl Fn(*mut T) -> *mut T) -> impl Iterator<Item = *mut T> {
    let present = |node: *mut T| (!node.is_null()).then_some(node);
    iter::successors(present(first), move |&node| present(next(node)))
}

/// # Safety
///
/// `start` is null or points to `len` bytes that last for `'a`.
unsafe fn bytes<'a>(start: *const c_char, len: usize) -> &'a [u8] {
    // SAFETY: the caller's promise.
    if start.is_null() { &[] } else { unsafe { slice::from_raw_parts(start.cast(), len) } }
}

fn raw(values: &[Value]) -> Vec<LLVMValueRef> {
    values.iter().map(|value| value.0).collect()
}

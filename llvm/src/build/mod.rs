//! What making IR needs and inkwell lacks, or offers only as `unsafe`.
//!
//! As with inkwell, operands must have the types that the language reference asks for.

pub(crate) mod attributes;
mod constants;
pub mod debug;
mod globals;
mod instructions;
mod metadata;
mod types;

pub use attributes::{Access, MemoryEffects};
pub use globals::{add_alias, replace_global, set_dso_local};
pub use instructions::{BuilderExt, GepFlags, SyncScope, set_atomic, set_fast_math, set_weak};
pub use types::{
    array_type, const_array, const_bit_cast, named_barrier_type, poison, undef, vector_type,
};

use inkwell::values::AsValueRef;
use llvm_sys::prelude::LLVMValueRef;

fn raw_values(values: &[impl AsValueRef]) -> Vec<LLVMValueRef> {
    values.iter().map(AsValueRef::as_value_ref).collect()
}

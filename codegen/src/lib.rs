//! Internal to amdcc: turns the typed tree into LLVM IR.
//!
//! What another module or the runtime can see is as clang 22 makes it: symbols, calling
//! conventions, attributes and metadata. Emission starts from the unit's roots, and a definition is
//! queued when something first refers to it, so unused functions cost nothing.

mod abi;
mod assembly_marks;
mod attributes;
mod body;
mod builder;
mod constants;
mod debug_info;
mod float_class;
mod kernel_metadata;
mod mangle;
mod messages;
mod module;
mod options;
mod symbols;
mod tbaa;
mod types;

pub use assembly_marks::find_assembly;
pub use mangle::symbol_name;
pub use messages::CODES;
pub use options::{DebugInfo, Math, Optimization, Options};

use amdcc_builtins::Target;
use amdcc_diagnostics::{Diagnostic, SourceMap, Span};
use amdcc_llvm::Context;
use amdcc_sema::tree::Unit;
use inkwell::module::Module;

type IrValue<'ctx> = inkwell::values::BasicValueEnum<'ctx>;
type IrType<'ctx> = inkwell::types::BasicTypeEnum<'ctx>;
type Result<T> = std::result::Result<T, Box<Diagnostic>>;

const PRODUCER: &str = concat!("amdcc ", env!("CARGO_PKG_VERSION"));

/// Makes the module of a unit that has no errors. The module is not yet verified or optimized.
pub fn generate<'ctx>(
    context: &'ctx Context,
    unit: &Unit,
    sources: &SourceMap,
    target: &Target,
    options: &Options,
) -> Result<Module<'ctx>> {
    module::Generator::new(context, unit, sources, target, options).run()
}

fn error(span: Span, message: impl amdcc_diagnostics::Message) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(span, message))
}

/// The error for a tree that breaks its own rules.
fn unexpected(span: Span, expected: &'static str) -> Box<Diagnostic> {
    error(span, messages::Internal { expected })
}

//! Which memory nothing writes during a dispatch.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Constant, Function, Opcode, Value};
use rustc_hash::FxHashSet;

use crate::analysis::{CallGraph, PointerOrigins};
use crate::buffer_access::{AccessKind, BufferAccess};
use crate::spaces::{CONSTANT, CONSTANT_32_BIT};

pub(super) struct Memory<'a, 'm> {
    origins: PointerOrigins<'a, 'm>,
    /// Making a resource casts `const` away, so a promise is not taken where it is seen to be broken.
    written: FxHashSet<Value<'m>>,
}

impl<'a, 'm> Memory<'a, 'm> {
    pub(super) fn new(module: &'m Module, graph: &'a CallGraph<'m>) -> Self {
        let functions = Vec::from_iter(ir::functions(module).filter(|it| it.is_defined()));
        let origins = PointerOrigins::new(graph, &functions, is_promised_unchanging);
        let targets = functions.iter().flat_map(|it| it.instructions()).filter_map(written_by);
        let written = origins.of_any(targets.collect()).objects.into_iter().collect();
        Memory { origins, written }
    }

    pub(super) fn is_unchanging(&self, base: Value<'m>) -> bool {
        let origins = self.origins.of(base);
        let is_known = !origins.may_be_other && !origins.may_be_null;
        let is_promised = is_known && origins.objects.iter().all(|&it| is_promised_unchanging(it));
        (is_promised || points_to_constants(base))
            && !origins.objects.iter().any(|object| self.written.contains(object))
    }
}

fn written_by(instruction: Value) -> Option<Value> {
    if let Some(access) = BufferAccess::of(instruction) {
        return (access.kind == AccessKind::Write).then(|| access.resource());
    }
    match instruction.opcode()? {
        Opcode::LLVMLoad => None,
        Opcode::LLVMCall => {
            let call = instruction.as_call()?;
            call.callee()?.name().starts_with("llvm.mem").then(|| call.argument(0))?
        }
        _ => instruction.accessed_pointer().map(|(pointer, _)| pointer),
    }
}

fn points_to_constants(pointer: Value) -> bool {
    matches!(pointer.ty().address_space(), Some(CONSTANT | CONSTANT_32_BIT))
}

/// `object` is a variable or a kernel's parameter.
fn is_promised_unchanging(object: Value) -> bool {
    points_to_constants(object)
        || matches!(object.as_constant(), Some(Constant::Variable(it)) if it.is_read_only())
        || object.as_parameter().is_some_and(|(kernel, index)| is_const_restrict(kernel, index))
}

/// Only OpenCL records `const`. Elsewhere `readonly`, which the optimizer infers, stands for it.
fn is_const_restrict(kernel: Function, index: usize) -> bool {
    let lists = kernel.metadata("kernel_arg_type_qual").map(Value::node_operands);
    let is_const = match lists.filter(|lists| lists.len() == kernel.parameters().count()) {
        Some(lists) => lists[index]
            .and_then(Value::as_text)
            .is_some_and(|it| it.contains("const") && !it.contains("volatile")),
        None => kernel.parameter_has_flag(index, "readonly"),
    };
    is_const && kernel.parameter_has_flag(index, "noalias")
}

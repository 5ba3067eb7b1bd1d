//! The functions on pipes and blocks, which no prototype describes.
//!
//! As in clang, a call of one becomes a call of the device libraries, with more arguments.

use amdcc_builtins::Extension;
use amdcc_builtins::library::{self, Form};
use amdcc_syntax::ClVersion;
use amdcc_syntax::ast::Name;

use super::Call;
use super::enqueue::EnqueueFunction;
use super::pipe::PipeFunction;
use crate::Options;
use crate::check::builtin::builtin_for_c_function;
use crate::check::dialect::Dialect;
use crate::check::{Checked, Checker, messages};
use crate::target_view::TargetView;
use crate::tree::{Callee, ExprId, ExprKind, Function, FunctionFlags};
use crate::types::{Arity, Signature, Type, TypeId};

#[derive(Clone, Copy)]
pub(super) enum RuntimeFunction {
    Pipe(PipeFunction),
    Enqueue(EnqueueFunction),
}

impl RuntimeFunction {
    fn named(name: &str) -> Option<RuntimeFunction> {
        let pipe = PipeFunction::named(name).map(RuntimeFunction::Pipe);
        pipe.or_else(|| EnqueueFunction::named(name).map(RuntimeFunction::Enqueue))
    }

    /// With its name in a message.
    fn feature(self) -> (Extension, &'static str) {
        match self {
            RuntimeFunction::Pipe(_) => (Extension::OpenclCPipes, "pipes"),
            RuntimeFunction::Enqueue(_) => (Extension::OpenclCDeviceEnqueue, "enqueueing"),
        }
    }
}

/// Answers `__has_builtin` for the functions of the language that clang counts as builtins.
pub(crate) fn is_function_builtin(name: &str, options: &Options, target: TargetView) -> bool {
    let dialect = || Dialect::new(options, target);
    if let Some(function) = RuntimeFunction::named(name) {
        dialect().has_feature(function.feature().0)
    } else if library::function(name).is_some_and(|it| it.form() == Form::AddressSpaceCast) {
        dialect().has_generic_space()
    } else {
        builtin_for_c_function(name).is_some() && dialect().has_c_library
    }
}

impl Checker<'_> {
    pub(super) fn runtime_function(&mut self, name: Name) -> Checked<Option<RuntimeFunction>> {
        let spelling = self.unit.names.name(name.symbol);
        let is_reserved = self.dialect.language.is_opencl_from(ClVersion::V2_0);
        let Some(function) = RuntimeFunction::named(spelling).filter(|_| is_reserved) else {
            return Ok(None);
        };
        let (feature, what) = function.feature();
        let is_of_sub_groups = spelling.contains("sub_group");
        self.require_feature(feature, what, name.span)?;
        if is_of_sub_groups {
            self.require_support(Extension::ClKhrSubgroups, "sub-groups", name.span)?;
        }
        Ok(Some(function))
    }

    pub(super) fn runtime_call(
        &mut self,
        function: RuntimeFunction,
        call: Call,
    ) -> Checked<ExprId> {
        match function {
            RuntimeFunction::Pipe(function) => self.pipe_call(function, call),
            RuntimeFunction::Enqueue(function) => self.enqueue_call(function, call),
        }
    }

    /// Calls `symbol`, which takes the types that the arguments have.
    pub(super) fn call_device_library(
        &mut self,
        symbol: &str,
        arguments: Vec<ExprId>,
        result: TypeId,
        call: Call,
    ) -> ExprId {
        let parameters = arguments.iter().map(|&argument| self.type_of(argument)).collect();
        let signature = Signature { result, parameters, arity: Arity::Fixed };
        let ty = self.unit.types.intern(Type::Function(signature));
        let symbol = self.unit.names.intern(symbol);
        let id = *self.library.runtime.entry(symbol).or_insert_with(|| {
            let mut function = Function::external(call.name.symbol, ty);
            (function.span, function.flags) = (call.name.span, FunctionFlags::RUNTIME);
            function.symbol.asm_label = Some(symbol);
            self.unit.functions.alloc(function)
        });
        self.add(ExprKind::Call(Callee::Function(id), arguments.into()), result, call.span)
    }

    pub(super) fn wrong_count<T>(&mut self, call: Call, needed: &str) -> Checked<T> {
        let name = format!("`{}`", self.name(call.name.symbol));
        let (needed, given) = (needed.to_owned(), call.arguments.len());
        self.fail(call.span, messages::ArgumentCount { name, needed, given })
    }
}

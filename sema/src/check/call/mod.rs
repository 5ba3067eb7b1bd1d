//! Function calls (C17 6.5.2.2).

mod enqueue;
mod library;
mod overload;
mod pipe;
mod runtime;

pub(super) use library::Library;
pub(crate) use runtime::is_function_builtin;

use amdcc_builtins::{Builtin, Typing};
use amdcc_diagnostics::Span;
use amdcc_syntax::CStandard;
use amdcc_syntax::ast::{self, Name};

use super::expr::Purpose;
use super::report::counted;
use super::scope::Binding;
use super::{Checked, Checker, check_all, messages};
use crate::index::Entity;
use crate::tree::{Callee, ExprId, ExprKind, FunctionId};
use crate::types::{Arity, Signature, TypeId};

/// A call whose arguments have been checked, but not yet converted.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub name: Name,
    pub arguments: &'a [ExprId],
    pub span: Span,
}

impl Checker<'_> {
    pub(super) fn call(
        &mut self,
        callee: ast::ExprId,
        arguments: &[ast::ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let Some((name, binding)) = self.called_function(callee) else {
            let (values, pointer) = (self.values(arguments), self.value(callee));
            return self.indirect_call(pointer?, &values?, span);
        };
        if binding.is_none()
            && let Some(builtin) = Builtin::from_name(self.unit.names.name(name.symbol))
        {
            return self.builtin_call(builtin, arguments, span);
        }
        let values = self.values(arguments);
        let call = values
            .as_deref()
            .map(|arguments| Call { name, arguments, span })
            .map_err(|&reported| reported);
        match binding {
            Some(Binding::Function(id)) => self.direct_call(id, call?),
            Some(Binding::Overloads(set)) => self.overloaded_call(set, call?),
            _ if let Some(function) = self.library_function(name.symbol) => {
                self.library_call(function, call?)
            }
            _ if let Some(function) = self.runtime_function(name)? => {
                self.runtime_call(function, call?)
            }
            _ => {
                let id = self.undeclared_function(name)?;
                self.direct_call(id, call?)
            }
        }
    }

    pub(super) fn values(&mut self, arguments: &[ast::ExprId]) -> Checked<Vec<ExprId>> {
        check_all(arguments.iter().map(|&argument| self.value(argument)))
    }

    /// The name that `callee` is, with its meaning, unless that is something other than a function.
    fn called_function(&self, callee: ast::ExprId) -> Option<(Name, Option<Binding>)> {
        match self.ast.exprs[callee] {
            ast::Expr { kind: ast::ExprKind::Name(symbol), span } => {
                let binding = self.scopes.ordinary.find(symbol).map(|entry| entry.meaning);
                matches!(binding, None | Some(Binding::Function(_) | Binding::Overloads(_)))
                    .then_some((Name { symbol, span }, binding))
            }
            ast::Expr { kind: ast::ExprKind::Parenthesized(inner), .. } => {
                self.called_function(inner)
            }
            _ => None,
        }
    }

    fn undeclared_function(&mut self, name: Name) -> Checked<FunctionId> {
        let spelling = self.name(name.symbol);
        let language = self.dialect.language;
        if language.is_opencl()
            || language.is_c_from(CStandard::C23)
            || spelling.starts_with("__builtin_")
        {
            return self.undeclared_name(name);
        }
        if language.is_c89() {
            return self.declare_implicitly(name);
        }
        let guess = self.nearest_name(&spelling);
        self.report(name.span, messages::ImplicitFunction { name: spelling })
            .suggest(name.span, guess.as_deref());
        self.declare_implicitly(name)
    }

    pub(super) fn direct_call(&mut self, id: FunctionId, call: Call) -> Checked<ExprId> {
        self.record_reference(call.name.span, Entity::Function(id));
        let function = &self.unit.functions[id];
        // Only OpenCL gives a kernel a body that can be called.
        if function.is_kernel() && !self.dialect.is_opencl() {
            return self.fail(
                call.name.span,
                messages::KernelCalled { name: self.name(call.name.symbol) },
            );
        }
        let arguments = call.arguments;
        self.watch.uses.function(id);
        let call = self.typed_call(Callee::Function(id), function.ty, arguments, call.span)?;
        self.warn_of_format(id, arguments);
        self.check_inlined_features(id, call);
        self.recognize_library_call(call);
        Ok(call)
    }

    fn indirect_call(
        &mut self,
        pointer: ExprId,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        match self.types().pointee(self.type_of(pointer)) {
            Some(function) if self.types().signature(function.id).is_some() => {
                self.typed_call(Callee::Pointer(pointer), function.id, arguments, span)
            }
            _ if let Some(function) = self.types().block(self.type_of(pointer)) => {
                let call = self.typed_call(Callee::Pointer(pointer), function, arguments, span)?;
                self.redirect_block_call(call, pointer);
                Ok(call)
            }
            _ => self.not_callable(pointer),
        }
    }

    fn not_callable<T>(&mut self, callee: ExprId) -> Checked<T> {
        let ty = self.type_of(callee);
        self.misuse(self.span_of(callee), messages::NotCallable { ty: self.show(ty) }, &[ty])
    }

    fn typed_call(
        &mut self,
        callee: Callee,
        ty: TypeId,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let Signature { result, ref parameters, arity } = *self.signature_of(ty);
        self.check_argument_count(callee, parameters.len(), arity, arguments, span)?;
        let arguments = check_all(arguments.iter().enumerate().map(|(index, &argument)| {
            match self.signature_of(ty).parameters.get(index) {
                Some(&parameter) => self.convert(argument, parameter, Purpose::Argument(index)),
                None => self
                    .complete(self.type_of(argument), "an argument", self.span_of(argument))
                    .map(|_| self.promoted_argument(argument)),
            }
        }))?;
        if !self.types().is_void(result) {
            self.complete(result, "a call's result", span)?;
        }
        Ok(self.add(ExprKind::Call(callee, arguments.into()), result, span))
    }

    fn signature_of(&self, function: TypeId) -> &Signature {
        self.types().signature(function).expect("callers pass a function type")
    }

    /// Like clang, this points at the first argument too many, or at the `)` after too few.
    pub(super) fn check_argument_count(
        &mut self,
        callee: Callee,
        needed: usize,
        arity: Arity,
        given: &[ExprId],
        span: Span,
    ) -> Checked<()> {
        let at = match given.get(needed) {
            _ if given.len() < needed => span.last_byte(),
            Some(&extra) if arity == Arity::Fixed => self.span_of(extra),
            _ => return Ok(()),
        };
        let (name, declared) = match callee {
            Callee::Function(id) => (
                format!("`{}`", self.name(self.unit.functions[id].name)),
                Some(self.unit.functions[id].span),
            ),
            Callee::Builtin(builtin) => (format!("`{}`", builtin.name()), None),
            Callee::Pointer(_) => ("this function".to_owned(), None),
        };
        let at_least = if arity == Arity::Fixed { "" } else { "at least " };
        let needed = format!("{at_least}{}", counted(needed as u64, "argument"));
        let report = self.report(at, messages::ArgumentCount { name, needed, given: given.len() });
        if let Some(declared) = declared.filter(|&declared| declared != Span::default()) {
            report.note(declared, "it is declared here");
        }
        if let Callee::Builtin(builtin) = callee
            && let Typing::Prototype(prototype) = builtin.typing()
            && !prototype.parameters().is_empty()
        {
            let names: Vec<_> =
                prototype.parameters().iter().map(|parameter| parameter.name()).collect();
            report.help(format!("its parameters are `({})`", names.join(", ")));
        }
        Err(report.reported())
    }
}

//! Builtins that call the C library, and the library's functions that stand for a builtin.

use amdcc_builtins::{Builtin, Lanewise, Typing};
use amdcc_diagnostics::Span;
use amdcc_syntax::ast::Name;

use crate::check::call::Call;
use crate::check::{Checked, Checker, messages};
use crate::tree::{
    Callee, ExprId, ExprKind, FormatArguments, Function, FunctionFlags, FunctionId, Linkage,
};
use crate::types::{
    AddressSpace, Arity, Cvr, FloatFormat, FloatKind, QualType, Signature, Type, TypeId,
};

impl Checker<'_> {
    pub(super) fn builtin_printf(
        &mut self,
        builtin: Builtin,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let name = Name { symbol: self.unit.names.intern(plain_name(builtin)), span };
        let call = Call { name, arguments, span };
        if let Some(function) = self.library_function(name.symbol) {
            return self.library_call(function, call);
        }
        let text = QualType::from(TypeId::CHAR).with_cvr(Cvr::CONST);
        let text = self
            .unit
            .types
            .pointer_to(text.in_space(self.dialect.in_opencl(AddressSpace::Constant)));
        let signature =
            Signature { result: TypeId::INT, parameters: [text].into(), arity: Arity::Variadic };
        let function = self.external_function(builtin, signature, span);
        self.unit.functions[function].format = Some(FormatArguments { format: 0, first_value: 1 });
        self.direct_call(function, call)
    }

    /// Makes `call` one of the library's function, which takes the types that the arguments have.
    pub(super) fn redirect_to_library(&mut self, call: ExprId, builtin: Builtin) {
        let ExprKind::Call(_, arguments) = &self.unit.exprs[call].kind else { return };
        let parameters = arguments.iter().map(|&it| self.type_of(it)).collect();
        let signature = Signature { result: self.type_of(call), parameters, arity: Arity::Fixed };
        let function = self.external_function(builtin, signature, self.span_of(call));
        self.set_callee(call, Callee::Function(function));
    }

    /// The C library's function for `builtin`. It is in no scope, and shares only its symbol with
    /// one that the program declares.
    fn external_function(
        &mut self,
        builtin: Builtin,
        signature: Signature,
        span: Span,
    ) -> FunctionId {
        let name = self.unit.names.intern(plain_name(builtin));
        let ty = self.unit.types.intern(Type::Function(signature));
        let functions = &mut self.unit.functions;
        let declare = || functions.alloc(Function { span, ..Function::external(name, ty) });
        *self.library.externals.entry(builtin).or_insert_with(declare)
    }

    pub(super) fn check_needed_library(&mut self, call: ExprId) {
        if let ExprKind::Call(Callee::Builtin(builtin), ref arguments) = self.unit.exprs[call].kind
            && self.needs_library(builtin, arguments)
        {
            let (name, ty) = (builtin.name(), self.show_type_of(arguments[0]));
            self.refuse_in_machine_code(call, messages::NeedsLibrary { name, ty });
        }
    }

    fn needs_library(&self, builtin: Builtin, arguments: &[ExprId]) -> bool {
        let Some(operation) = builtin.lowering().lanewise() else { return false };
        let ty = self.type_of(arguments[0]);
        self.types().float_format(self.types().lane(ty)).is_some_and(|format| {
            operation.needs_library(format.size())
                || (operation, format) == (Lanewise::Fmod, FloatFormat::BFloat)
        })
    }

    /// Turns a call of `sqrtf`, `memcpy` and their like into one of the builtin (C17 7.1.3p1).
    pub(in crate::check) fn recognize_library_call(&mut self, call: ExprId) {
        if let ExprKind::Call(Callee::Function(id), ref arguments) = self.unit.exprs[call].kind
            && let Some(builtin) = self.builtin_named_by(&self.unit.functions[id])
            && !arguments.is_empty()
            && !self.needs_library(builtin, arguments)
            && self.has_prototype_of(builtin, self.unit.functions[id].ty)
        {
            self.set_callee(call, Callee::Builtin(builtin));
        }
    }

    fn set_callee(&mut self, call: ExprId, new: Callee) {
        if let ExprKind::Call(callee, _) = &mut self.unit.exprs[call].kind {
            *callee = new;
        }
    }

    fn builtin_named_by(&self, function: &Function) -> Option<Builtin> {
        let is_the_librarys = self.dialect.has_c_library
            && function.linkage == Linkage::External
            && function.definition.is_none()
            && function.symbol.asm_label.is_none()
            && !function.flags.contains(FunctionFlags::OVERLOADABLE);
        is_the_librarys.then(|| builtin_for_c_function(self.unit.names.name(function.name)))?
    }

    /// The library has no `_Float16` forms.
    fn has_prototype_of(&mut self, builtin: Builtin, function: TypeId) -> bool {
        let (Typing::Prototype(prototype), Some(signature)) =
            (builtin.typing(), self.types().signature(function).cloned())
        else {
            return false;
        };
        let expected = prototype.parameters().iter().map(|parameter| parameter.ty());
        let declared = signature.parameters.iter().copied();
        signature.arity == Arity::Fixed
            && self.types().float_kind(signature.result) != Some(FloatKind::Float16)
            && expected.len() == declared.len()
            && expected.zip(declared).chain([(prototype.result(), signature.result)]).all(
                |(expected, declared)| {
                    let expected = self.table_type(expected, AddressSpace::Unnamed);
                    self.types().same(expected, declared)
                },
            )
    }
}

pub(in crate::check) fn builtin_for_c_function(name: &str) -> Option<Builtin> {
    Builtin::from_name(&["__builtin_", name].concat()).filter(|builtin| builtin.is_in_c_library())
}

fn plain_name(builtin: Builtin) -> &'static str {
    builtin.name().trim_start_matches("__builtin_")
}

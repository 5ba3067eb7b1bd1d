//! Builtins that call the C library, and the library's functions that stand for a builtin.

use amdcc_builtins::{Builtin, Lanewise, Typing};
use amdcc_diagnostics::Span;
use amdcc_syntax::ast::Name;

use crate::check::call::Call;
use crate::check::{Checked, Checker};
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

    /// The C library's function for `builtin`. It is in no scope, and shares only its symbol with
    /// one that the program declares.
    pub(super) fn external_function(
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

    pub(super) fn needs_library(&self, builtin: Builtin, arguments: &[ExprId]) -> bool {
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
            && let ExprKind::Call(callee, _) = &mut self.unit.exprs[call].kind
        {
            *callee = Callee::Builtin(builtin);
        }
    }

    fn builtin_named_by(&self, function: &Function) -> Option<Builtin> {
        let is_the_librarys = self.dialect.has_c_library
            && function.linkage == Linkage::External
            && function.definition.is_none()
            && function.symbol.asm_label.is_none()
            && !function.flags.contains(FunctionFlags::OVERLOADABLE);
        let name = is_the_librarys.then(|| self.unit.names.name(function.name))?;
        Builtin::from_name(&format!("__builtin_{name}")).filter(|builtin| builtin.is_in_c_library())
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

fn plain_name(builtin: Builtin) -> &'static str {
    builtin.name().trim_start_matches("__builtin_")
}

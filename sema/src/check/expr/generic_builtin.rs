//! What a prototype cannot say about a target-independent builtin, and the functions of the C
//! library that stand for one.

use amdcc_builtins::{Builtin, Custom, Lanewise, Lowering, Special, Typing};

use crate::check::{Checked, Checker, messages};
use crate::tree::{Base, Callee, ExprId, ExprKind, Function, FunctionFlags, Linkage, Value};
use crate::types::{AddressSpace, Arity, FloatFormat, FloatKind, TypeId};

impl Checker<'_> {
    /// Passes on `call`, whose arguments have their types.
    pub(super) fn check_generic_builtin(&mut self, call: ExprId) -> Checked<ExprId> {
        let ExprKind::Call(Callee::Builtin(builtin), ref arguments) = self.unit.exprs[call].kind
        else {
            return Ok(call);
        };
        if self.needs_library(builtin, self.type_of(call)) {
            let message =
                messages::NeedsLibrary { name: builtin.name(), ty: self.show_type_of(call) };
            self.refuse_in_machine_code(call, message);
            return Ok(call);
        }
        let Lowering::Custom(custom) = builtin.lowering() else { return Ok(call) };
        match (custom, &arguments.clone()[..]) {
            (Custom::ExpectWithProbability, &[.., probability])
                if !matches!(self.unit.evaluate(probability), Some(Value::Float(0.0..=1.0))) =>
            {
                self.wrong_operand(probability, "a constant from 0 to 1")
            }
            (Custom::SignalingNan, &[payload]) if !self.is_empty_string(payload) => {
                self.wrong_operand(payload, "the empty string")
            }
            (
                Custom::Memcpy
                | Custom::MemcpyInline
                | Custom::Memmove
                | Custom::Memset
                | Custom::MemsetInline,
                &[written, ..],
            )
            | (Custom::Carry(_) | Custom::Frexp | Custom::Overflow(_), &[.., written])
                if self.accessed_through(written)?.space.number()
                    == AddressSpace::Constant.number() =>
            {
                self.wrong_operand(written, "a pointer to memory that can be written")
            }
            _ => Ok(call),
        }
    }

    fn needs_library(&self, builtin: Builtin, ty: TypeId) -> bool {
        let (Lowering::Custom(Custom::Lanewise(operation))
        | Lowering::Special(Special::Elementwise(operation))) = builtin.lowering()
        else {
            return false;
        };
        self.types().float_format(self.types().lane(ty)).is_some_and(|format| {
            operation.needs_library(format.size())
                || (operation, format) == (Lanewise::Fmod, FloatFormat::BFloat)
        })
    }

    fn is_empty_string(&self, pointer: ExprId) -> bool {
        matches!(self.unit.evaluate(pointer), Some(Value::Address(address))
            if matches!(address.base, Base::String(id) if self.unit.strings[id].units.is_empty()))
    }

    /// Turns a call of `sqrtf`, `memcpy` and their like into one of the builtin (C17 7.1.3p1).
    pub(super) fn recognize_library_call(&mut self, call: ExprId) {
        if let ExprKind::Call(Callee::Function(id), _) = self.unit.exprs[call].kind
            && let Some(builtin) = self.builtin_named_by(&self.unit.functions[id])
            && self.has_prototype_of(builtin, self.unit.functions[id].ty)
            && !self.needs_library(builtin, self.type_of(call))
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

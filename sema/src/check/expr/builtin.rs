//! Calls of builtins, checked against their rows in the tables.

use amdcc_builtins::{Builtin, Constant, Lowering, Parameter, Prototype, Typing};
use amdcc_diagnostics::Span;
use amdcc_syntax::ast;

use super::Purpose;
use super::implicit::Implicit;
use crate::check::{Checked, Checker, check_all, messages};
use crate::tree::{Callee, ExprId, ExprKind};
use crate::types::{AddressSpace, Arity, TypeId};

impl Checker<'_> {
    pub(super) fn builtin_call(
        &mut self,
        builtin: Builtin,
        arguments: &[ast::ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let call = match builtin.typing() {
            Typing::Prototype(prototype) => {
                self.prototyped_builtin_call(builtin, prototype, arguments, span)?
            }
            Typing::Special(special) => {
                self.special_builtin_call(builtin, special, arguments, span)?
            }
        };
        if builtin.lowering() == Lowering::Folded && self.unit.evaluate(call).is_none() {
            return self.fail(span, messages::BuiltinNeedsConstants { name: builtin.name() });
        }
        if !builtin.requires().is_met_by(self.target.features()) {
            self.unavailable_calls.push(call);
        }
        Ok(call)
    }

    fn prototyped_builtin_call(
        &mut self,
        builtin: Builtin,
        prototype: Prototype,
        arguments: &[ast::ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let (callee, parameters) = (Callee::Builtin(builtin), prototype.parameters());
        let values = self.values(arguments)?;
        self.check_argument_count(callee, parameters.len(), Arity::Fixed, &values, span)?;
        let arguments = check_all(values.iter().zip(parameters).enumerate().map(
            |(index, (&value, parameter))| {
                let converted = self.builtin_argument(builtin, parameter, index, value)?;
                match parameter.constant() {
                    Some(constant) => {
                        self.immediate(builtin, parameter, constant, converted, value)
                    }
                    None => Ok(converted),
                }
            },
        ))?;
        let space = values
            .first()
            .map_or(self.dialect.pointee_space(), |&first| self.space_pointed_into(first));
        let result = self.table_type(prototype.result(), space);
        Ok(self.add(ExprKind::Call(callee, arguments.into()), result, span))
    }

    fn space_pointed_into(&self, value: ExprId) -> AddressSpace {
        self.types()
            .pointee(self.type_of(value))
            .map_or(self.dialect.pointee_space(), |pointee| pointee.space)
    }

    fn builtin_argument(
        &mut self,
        builtin: Builtin,
        parameter: &Parameter,
        index: usize,
        value: ExprId,
    ) -> Checked<ExprId> {
        let (from, space) = (self.type_of(value), self.space_pointed_into(value));
        let to = self.table_type(parameter.ty(), space);
        let is_pointer = |ty| self.types().pointee(ty).is_some();
        match self.classify(value, to) {
            _ if space == AddressSpace::BUFFER_RESOURCE => {
                self.fail(self.span_of(value), messages::ResourcePointerUsed)
            }
            // One value in every lane is rarely what was meant, and clang does not make it either.
            None | Some(Implicit::Splat) if !(is_pointer(from) && is_pointer(to)) => {
                self.wrong_builtin_argument(builtin, parameter, value, to)
            }
            _ => self.convert(value, to, Purpose::Argument(index)),
        }
    }

    fn wrong_builtin_argument<T>(
        &mut self,
        builtin: Builtin,
        parameter: &Parameter,
        value: ExprId,
        to: TypeId,
    ) -> Checked<T> {
        let from = self.type_of(value);
        let (expected, advice) = match self.types().vector(to) {
            Some(vector) if self.types().is_arithmetic(from) => {
                let advice = format!(
                    "a scalar is not widened here; write out a vector of {} lanes",
                    vector.lanes
                );
                (self.vector_of(vector.element, vector.lanes), Some(advice))
            }
            Some(vector) => {
                (self.vector_of(vector.element, vector.lanes), self.conversion_advice(from, to))
            }
            None => (to, None),
        };
        let message = messages::BuiltinArgumentType {
            name: builtin.name(),
            parameter: parameter.name(),
            expected: self.show(expected),
            found: self.show(from),
        };
        let report = self.report_misuse(self.span_of(value), message, &[from, to]);
        if let Some(advice) = advice {
            report.help(advice);
        }
        Err(report.reported())
    }

    /// An argument that becomes part of the instruction. `written` is it before its conversion.
    fn immediate(
        &mut self,
        builtin: Builtin,
        parameter: &Parameter,
        constant: Constant,
        converted: ExprId,
        written: ExprId,
    ) -> Checked<ExprId> {
        let (name, parameter, span) = (builtin.name(), parameter.name(), self.span_of(written));
        let Some(value) =
            self.unit.integer_constant(written).and(self.unit.evaluate_integer(converted))
        else {
            return self.fail(span, messages::ImmediateNotConstant { name, parameter });
        };
        let features = self.target.features();
        if let Constant::OneOf(allowed) = constant
            && !constant.allows(value as i64, features)
        {
            let allowed = allowed
                .available(features)
                .map(|value| value.to_string())
                .collect::<Vec<_>>()
                .join(", ");
            let processor = self.target.cpu_name();
            return self.fail(
                span,
                messages::ImmediateNotAllowed { name, parameter, value, allowed, processor },
            );
        }
        Ok(self.integer(value as u64, self.type_of(converted), span))
    }
}

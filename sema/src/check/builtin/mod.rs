//! Calls of builtins, checked against their rows in the tables.
//!
//! A row with a prototype needs no code. Its arguments get their types here, [`constraint`] checks
//! what the row says of their values, and [`availability`] whether the processor has the builtin.
//! Any other row names a [`Special`](amdcc_builtins::Special), which [`special`] hands to the file
//! for its kind.

mod align;
mod atomic;
mod availability;
mod c_library;
mod constraint;
mod generic;
mod half;
mod memory;
mod numeric;
mod object_size;
mod operand;
mod query;
mod shuffle;
mod special;
mod table_type;
mod variadic;

pub(super) use c_library::builtin_for_c_function;

use amdcc_builtins::{Builtin, Last, Lowering, Parameter, Prototype, Typing};
use amdcc_diagnostics::Span;
use amdcc_syntax::ast;

use super::expr::{Implicit, Purpose};
use super::{Checked, Checker, check_all, messages};
use crate::tree::{Callee, ExprId, ExprKind};
use crate::types::{AddressSpace, Arity, TypeId};

/// The arguments of a call as the tree holds them, and the type of its result.
type Typed = (Vec<ExprId>, TypeId);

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
        if !self.target.meets(builtin.requires()) || self.strains_constraints(call) {
            self.defer_builtin_call(call);
        }
        if let Some(triple) =
            self.target.ask(|it| (!builtin.suits_runtime(it)).then(|| it.triple()))
        {
            self.refuse_in_machine_code(call, messages::NeedsHsa { name: builtin.name(), triple });
        }
        self.check_generic_builtin(call).map(|()| call)
    }

    fn prototyped_builtin_call(
        &mut self,
        builtin: Builtin,
        prototype: Prototype,
        arguments: &[ast::ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let values = self.values(arguments)?;
        self.check_builtin_argument_count(builtin, prototype, &values, span)?;
        let shared = self.shared_operand_type(builtin, prototype, &values)?;
        let mut arguments: Vec<_> = check_all(values.iter().enumerate().map(|(index, &value)| {
            let parameter = prototype.parameter(index);
            let converted = match shared.filter(|_| parameter.takes_any_type()) {
                Some(shared) => self.convert(value, shared, Purpose::Argument(index))?,
                None => self.builtin_argument(builtin, parameter, index, value)?,
            };
            match parameter.constant() {
                Some(constant) => self.immediate(builtin, parameter, constant, [value, converted]),
                None => Ok(converted),
            }
        }))?;
        let space = values
            .first()
            .map_or(self.dialect.pointee_space(), |&first| self.space_pointed_into(first));
        if prototype.last() == Last::Optional && arguments.len() == prototype.required() {
            let ty = self.table_type(prototype.parameter(arguments.len()).ty(), space);
            arguments.push(self.integer(0, ty, span));
        }
        let declared = self.table_type(prototype.result(), space);
        let size = |ty| self.types().layout(ty).map(|layout| layout.size);
        let differs = |&ty: &TypeId| {
            !self.types().is_integer(ty)
                || self.types().is_bit_precise(ty)
                || size(ty) != size(declared)
        };
        let result = shared.filter(differs).unwrap_or(declared);
        Ok(self.add(ExprKind::Call(Callee::Builtin(builtin), arguments.into()), result, span))
    }

    fn check_builtin_argument_count(
        &mut self,
        builtin: Builtin,
        prototype: Prototype,
        values: &[ExprId],
        span: Span,
    ) -> Checked<()> {
        let (fewest, most) = (prototype.required(), prototype.parameters().len());
        let (needed, arity) = match prototype.last() {
            Last::Optional if values.len() >= most => (most, Arity::Fixed),
            Last::Required => (most, Arity::Fixed),
            Last::Optional | Last::Repeated => (fewest, Arity::Variadic),
        };
        self.check_argument_count(Callee::Builtin(builtin), needed, arity, values, span)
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
        self.check_fat_argument(builtin, parameter, value)?;
        let (from, space) = (self.type_of(value), self.space_pointed_into(value));
        let to = self.table_type(parameter.ty(), space);
        let is_pointer = |ty| self.types().is_pointer(ty);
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
            expected: self.show(expected).to_string(),
            found: self.show(from),
        };
        let report = self.report_misuse(self.span_of(value), message, &[from, to]);
        if let Some(advice) = advice {
            report.help(advice);
        }
        Err(report.reported())
    }
}

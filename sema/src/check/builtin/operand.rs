//! What many builtins ask of an operand, and how they refuse one.

use crate::check::call::Call;
use crate::check::expr::Purpose;
use crate::check::{Checked, Checker, messages};
use crate::tree::ExprId;
use crate::types::{AddressSpace, QualType, TypeId};

impl Checker<'_> {
    pub(in crate::check) fn wrong_operand<T>(
        &mut self,
        operand: ExprId,
        expected: &str,
    ) -> Checked<T> {
        self.misuse(
            self.span_of(operand),
            messages::BuiltinOperand { expected: expected.to_owned() },
            &[self.type_of(operand)],
        )
    }

    pub(super) fn accessed_through(&mut self, pointer: ExprId) -> Checked<QualType> {
        match self.types().pointee(self.type_of(pointer)) {
            Some(pointee) if pointee.space == AddressSpace::BUFFER_RESOURCE => {
                self.fail(self.span_of(pointer), messages::ResourcePointerUsed)
            }
            Some(pointee) => Ok(pointee),
            None => self.wrong_operand(pointer, "a pointer"),
        }
    }

    pub(super) fn require_writable(&mut self, pointer: ExprId) -> Checked<()> {
        if self.accessed_through(pointer)?.space.is_constant() {
            return self.unwritable(pointer);
        }
        Ok(())
    }

    pub(super) fn unwritable<T>(&mut self, pointer: ExprId) -> Checked<T> {
        self.wrong_operand(pointer, "a pointer to memory that can be written")
    }

    pub(super) fn constant_up_to(&mut self, value: ExprId, most: u64) -> Checked<ExprId> {
        match self.unit.integer_constant(value).map(u64::try_from) {
            Some(Ok(known)) if known <= most => {
                Ok(self.integer(known, TypeId::INT, self.span_of(value)))
            }
            _ => self.wrong_operand(value, &format!("a constant from 0 to {most}")),
        }
    }

    pub(in crate::check) fn integer_operand(
        &mut self,
        call: Call,
        index: usize,
        to: TypeId,
    ) -> Checked<ExprId> {
        let value = call.arguments[index];
        if !self.types().is_integer(self.type_of(value)) {
            return self.wrong_operand(value, "an integer");
        }
        self.convert(value, to, Purpose::Argument(index))
    }
}

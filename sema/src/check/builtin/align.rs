//! `__builtin_align_up`, `__builtin_align_down` and `__builtin_is_aligned`, which become arithmetic.

use amdcc_builtins::Aligning;
use amdcc_diagnostics::Span;

use crate::check::formula::Formula;
use crate::check::{Checked, Checker};
use crate::tree::{ArithmeticOp, CompareOp, Conversion, Direction, ExprId, ExprKind};
use crate::types::{QualType, Type, TypeId};

impl Checker<'_> {
    /// A pointer is moved by the distance, so that it still points into its object.
    pub(super) fn aligned(
        &mut self,
        aligning: Aligning,
        value: ExprId,
        alignment: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let (ty, unsigned) = (self.type_of(value), self.aligning_type(value, alignment)?);
        let bytes = (self.types().pointee(ty))
            .map(|pointee| self.unit.types.pointer_to(QualType { id: TypeId::VOID, ..pointee }));
        let one = self.integer(1, unsigned, span);
        let mut formula = Formula::new(self, span);
        let value = formula.bind(value);
        let number = match bytes {
            Some(_) => {
                formula.node(ExprKind::Convert(Conversion::PointerToInteger, value), unsigned)
            }
            None => formula.converted(value, unsigned),
        };
        let alignment = formula.converted(alignment, unsigned);
        let mask = formula.apply(ArithmeticOp::Subtract, alignment, one);
        let (beyond, direction, op) = match aligning {
            Aligning::Up => (formula.negated(number), Direction::Up, ArithmeticOp::Add),
            _ => (number, Direction::Down, ArithmeticOp::Subtract),
        };
        let distance = formula.apply(ArithmeticOp::And, beyond, mask);
        let result = match bytes {
            _ if aligning == Aligning::Test => {
                let zero = formula.checker.integer(0, unsigned, span);
                formula.compare(CompareOp::Equal, distance, zero)
            }
            Some(bytes) => {
                let pointer = formula.node(ExprKind::Convert(Conversion::Pointer, value), bytes);
                let moved = ExprKind::PointerOffset { pointer, direction, index: distance };
                let moved = formula.node(moved, bytes);
                formula.node(ExprKind::Convert(Conversion::Pointer, moved), ty)
            }
            None => {
                let moved = formula.apply(op, number, distance);
                formula.converted(moved, ty)
            }
        };
        Ok(formula.finish(result))
    }

    /// Checks the operands, and gives the unsigned type to compute in.
    fn aligning_type(&mut self, value: ExprId, alignment: ExprId) -> Checked<TypeId> {
        let (types, ty) = (self.types(), self.type_of(value));
        let integer = |ty| {
            types
                .integer(ty)
                .filter(|_| matches!(types.kind(ty), Type::Int(_)) && !types.is_bool(ty))
        };
        let bits = match (integer(ty), types.pointee(ty)) {
            (Some(integer), _) => integer.bits,
            (_, Some(it)) if types.signature(it.id).is_none() && !self.is_fat_pointer(ty) => 64,
            _ => return self.wrong_operand(value, "an integer, or a plain pointer to an object"),
        };
        if integer(self.type_of(alignment)).is_none() {
            return self.wrong_operand(alignment, "an integer");
        }
        if types.is_pointer(ty) {
            self.accessed_through(value)?;
        }
        let is_wrong = |known: i128| known.count_ones() != 1 || known.trailing_zeros() >= bits;
        if self.unit.evaluate_integer(alignment).is_some_and(is_wrong) {
            return self.wrong_operand(alignment, &format!("a power of two that fits {bits} bits"));
        }
        Ok(TypeId::precise(bits as u8, false))
    }
}

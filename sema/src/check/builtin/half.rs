//! `__builtin_load_half` and `__builtin_store_half`, which become a plain access and a conversion.

use amdcc_builtins::Scalar;
use amdcc_diagnostics::Span;

use crate::check::expr::Purpose;
use crate::check::{Checked, Checker};
use crate::tree::{Conversion, ExprId, ExprKind};
use crate::types::{FloatKind, TypeId};

const HALF: TypeId = TypeId::float(FloatKind::Half);

impl Checker<'_> {
    pub(super) fn half_load(
        &mut self,
        pointer: ExprId,
        wide: Scalar,
        span: Span,
    ) -> Checked<ExprId> {
        let place = self.half_at(pointer, span)?;
        let value = self.converted(Conversion::Load, place, HALF);
        Ok(self.numeric(value, self.table_scalar(wide)))
    }

    pub(super) fn half_store(
        &mut self,
        value: ExprId,
        pointer: ExprId,
        wide: Scalar,
        span: Span,
    ) -> Checked<ExprId> {
        let value = self.convert(value, self.table_scalar(wide), Purpose::Argument(0))?;
        let (value, target) = (self.numeric(value, HALF), self.half_at(pointer, span)?);
        if self.unit.exprs[target].ty.is_read_only() {
            return self.unwritable(pointer);
        }
        let store = self.add(ExprKind::Assign { target, value }, HALF, span);
        Ok(self.converted(Conversion::Discard, store, TypeId::VOID))
    }

    fn half_at(&mut self, pointer: ExprId, span: Span) -> Checked<ExprId> {
        let pointee = self.accessed_through(pointer)?;
        if !self.types().same(pointee.id, HALF) {
            return self.wrong_operand(pointer, &format!("a pointer to {}", self.show(HALF)));
        }
        Ok(self.place(ExprKind::Dereference(pointer), pointee, span))
    }
}

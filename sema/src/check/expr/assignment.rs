//! Assignment, compound assignment, `++` and `--` (C17 6.5.16, 6.5.2.4).

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, Spanned};

use super::Purpose;
use super::binary::Site;
use crate::check::{Checked, Checker, messages};
use crate::tree::{ArithmeticOp, Category, Conversion, Direction, Expr, ExprId, ExprKind, Yields};
use crate::types::{AddressSpace, TypeId};

impl Checker<'_> {
    pub(super) fn assign(&mut self, target: ExprId, value: ExprId, site: Site) -> Checked<ExprId> {
        let ty = self.modifiable(target, site.operator)?;
        let value = self.convert(value, ty, Purpose::Assignment { operator: site.operator })?;
        Ok(self.add(ExprKind::Assign { target, value }, ty, site.whole))
    }

    pub(super) fn compound_assign(
        &mut self,
        op: ArithmeticOp,
        target: ExprId,
        operand: ExprId,
        site: Site,
    ) -> Checked<ExprId> {
        let ty = self.modifiable(target, site.operator)?;
        self.update(op, target, ty, operand, Yields::New, site)
    }

    pub(super) fn step(
        &mut self,
        direction: Spanned<Direction>,
        yields: Yields,
        target: ast::ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let site = Site { operator: direction.span, whole: span };
        let target = self.expr(target)?;
        let ty = self.modifiable(target, site.operator)?;
        let lane = self.types().lane(ty);
        let is_integer_vector = self.dialect.is_opencl() && self.types().is_integer(lane);
        if self.is_closed_to_operators(target)
            || !(self.types().is_scalar(ty) || self.types().is_complex(ty) || is_integer_vector)
        {
            return self.invalid_operand(direction.node.spelling(), target, site.operator);
        }
        let one = self.integer(1, if lane == ty { TypeId::INT } else { lane }, site.operator);
        let op = if direction.node == Direction::Up {
            ArithmeticOp::Add
        } else {
            ArithmeticOp::Subtract
        };
        self.update(op, target, ty, one, yields, site)
    }

    fn update(
        &mut self,
        op: ArithmeticOp,
        target: ExprId,
        ty: TypeId,
        operand: ExprId,
        yields: Yields,
        site: Site,
    ) -> Checked<ExprId> {
        let (old, change) =
            (self.evaluated(target, ty), self.evaluated(operand, self.type_of(operand)));
        let result = self.arithmetic(op, old, change, site)?;
        let value = self.convert(result, ty, Purpose::Assignment { operator: site.operator })?;
        Ok(self.add(ExprKind::Update { target, operand, value, yields }, ty, site.whole))
    }

    /// The type of the value that `target` holds, if it is a modifiable lvalue (C17 6.3.2.1p1).
    pub(in crate::check) fn modifiable(&mut self, target: ExprId, at: Span) -> Checked<TypeId> {
        let Expr { ty, category, span, .. } = self.unit.exprs[target];
        let types = self.types();
        let reason = if category == Category::Value || types.signature(ty.id).is_some() {
            "it is not an object"
        } else if types.array(ty.id).is_some() {
            "it is an array"
        } else if ty.space == AddressSpace::Constant {
            "it is in constant memory"
        } else if ty.is_const() && self.is_part_of_capture(target) {
            "a block has only a copy of it"
        } else if ty.is_const() {
            "it is `const`"
        } else if self.has_const_member(ty.id) {
            "it has a `const` member"
        } else if self.repeats_a_lane(target) {
            "it names a lane twice"
        } else {
            self.complete(ty.id, "assignment", at)?;
            self.check_half(ty.id, "writing a `half`", at);
            return Ok(self.types().without_atomic(ty.id));
        };
        let declared = match self.unit.exprs[target].kind {
            ExprKind::Variable(id) => Some(self.unit.variables[id].span),
            _ => None,
        };
        let report = self.report(at, messages::NotAssignable { reason }).label(span, "this");
        if let Some(declared) = declared {
            report.note(declared, "it is declared here");
        }
        Err(report.reported())
    }

    fn is_part_of_capture(&self, place: ExprId) -> bool {
        match self.unit.exprs[place].kind {
            ExprKind::Variable(id) => self.is_capture(id),
            ExprKind::Member(whole, _)
            | ExprKind::Swizzle(whole, _)
            | ExprKind::Element { pointer: whole, .. }
            | ExprKind::Convert(Conversion::Decay, whole) => self.is_part_of_capture(whole),
            _ => false,
        }
    }

    fn has_const_member(&self, ty: TypeId) -> bool {
        let record = self.types().record(self.types().innermost(ty));
        record.is_some_and(|record| {
            record
                .fields()
                .iter()
                .any(|field| field.ty.is_const() || self.has_const_member(field.ty.id))
        })
    }

    fn repeats_a_lane(&self, target: ExprId) -> bool {
        let ExprKind::Swizzle(_, lanes) = &self.unit.exprs[target].kind else { return false };
        (1..lanes.len()).any(|position| lanes[..position].contains(&lanes[position]))
    }
}

//! The conditional operator (C17 6.5.15), and its lane-wise form (OpenCL C 6.5.9).

use amdcc_diagnostics::Span;
use amdcc_syntax::ast;

use super::pointer::PointerPair;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Conversion, ExprId, ExprKind};
use crate::types::{TypeId, Vector, VectorFlavor};

impl Checker<'_> {
    pub(super) fn conditional(
        &mut self,
        condition: ast::ExprId,
        question: Span,
        then: Option<ast::ExprId>,
        otherwise: ast::ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        self.warn_of_choice(condition, question);
        let (tested, then, otherwise) =
            (self.value(condition), then.map(|then| self.value(then)), self.value(otherwise));
        let (tested, otherwise) = (tested?, otherwise?);
        if let Some(then) = then {
            return self.choice(tested, then?, otherwise, question, span);
        }
        // In GNU's `a ?: b`, the condition is also the first choice, and is evaluated once.
        let [condition, then] = [tested; 2].map(|bound| self.evaluated(bound, self.type_of(bound)));
        let body = self.choice(condition, then, otherwise, question, span)?;
        Ok(self.add(ExprKind::Bind { bound: tested, body }, self.type_of(body), span))
    }

    fn choice(
        &mut self,
        tested: ExprId,
        a: ExprId,
        b: ExprId,
        question: Span,
        span: Span,
    ) -> Checked<ExprId> {
        let (types, ty) = (self.types(), self.type_of(tested));
        if self.dialect.is_opencl() && types.is_float(types.lane(ty)) {
            return self.fail(self.span_of(tested), messages::FloatChoice { ty: self.show(ty) });
        }
        if let Some(mask) = types
            .vector(ty)
            .filter(|mask| mask.flavor == VectorFlavor::OpenCl && types.is_integer(mask.element))
        {
            let (then, otherwise) = self.lane_choices(mask, a, b, question)?;
            return Ok(self.add(
                ExprKind::Select { mask: tested, then, otherwise },
                self.type_of(then),
                span,
            ));
        }
        let condition = self.as_condition(tested)?;
        let (then, otherwise) = self.choices(a, b, question)?;
        Ok(self.add(ExprKind::Conditional { condition, then, otherwise }, self.type_of(then), span))
    }

    /// Two scalars are not promoted here, and are then widened to the mask's lanes.
    fn lane_choices(
        &mut self,
        mask: Vector,
        a: ExprId,
        b: ExprId,
        question: Span,
    ) -> Checked<(ExprId, ExprId)> {
        let (left, right) = (self.type_of(a), self.type_of(b));
        let (a, b) = if self.types().is_arithmetic(left) && self.types().is_arithmetic(right) {
            let common = self.common_type(left, right);
            let lane = self.types().int_kind(common).map_or(common, TypeId::int);
            let vector = self.vector_of(lane, mask.lanes);
            (self.splat(a, vector), self.splat(b, vector))
        } else if self.has_vector(a, b) {
            self.vector_operands(a, b, "?:", question)?
        } else {
            return self.invalid_operands("?:", a, b, question);
        };
        let result = self.type_of(a);
        let has_mask_lanes =
            self.types().vector(result).is_some_and(|vector| vector.lanes == mask.lanes);
        if !has_mask_lanes || self.types().lane_size(result) != self.types().lane_size(mask.element)
        {
            let mask = self.vector_of(mask.element, mask.lanes);
            return self.fail(
                question,
                messages::MaskMismatch { mask: self.show(mask), result: self.show(result) },
            );
        }
        Ok((a, b))
    }

    fn choices(&mut self, a: ExprId, b: ExprId, question: Span) -> Checked<(ExprId, ExprId)> {
        let (types, left, right) = (self.types(), self.type_of(a), self.type_of(b));
        if self.is_closed_to_operators(a) || self.is_closed_to_operators(b) {
            self.invalid_operands("?:", a, b, question)
        } else if types.is_void(left) || types.is_void(right) {
            Ok([a, b]
                .map(|choice| self.converted(Conversion::Discard, choice, TypeId::VOID))
                .into())
        } else if self.has_vector(a, b) {
            self.vector_operands(a, b, "?:", question)
        } else if types.is_arithmetic(left) && types.is_arithmetic(right) {
            Ok(self.usual_arithmetic_conversions(a, b))
        } else if types.same(left, right) {
            Ok((a, b))
        } else if self.meet_as_complex(left, right) {
            let common = self.unit.types.complex_of(self.common_part(a, b));
            Ok((self.numeric(a, common), self.numeric(b, common)))
        } else {
            self.pointer_choices(a, b, question)
        }
    }

    fn pointer_choices(
        &mut self,
        a: ExprId,
        b: ExprId,
        question: Span,
    ) -> Checked<(ExprId, ExprId)> {
        match self.pointer_pair(a, b) {
            Some(PointerPair::WithNull(a, b)) => Ok((a, b)),
            Some(PointerPair::WithInteger { operands, pointer, integer }) => {
                let (pointer, integer) = (self.show(pointer), self.show(integer));
                self.report(question, messages::ChoosesPointerOrInteger { pointer, integer });
                Ok(operands)
            }
            Some(PointerPair::Pointers(first, second)) => {
                let types = &mut self.unit.types;
                let has_void = types.is_void(first.id) || types.is_void(second.id);
                let common = types
                    .compatible(first.id, second.id)
                    .then(|| types.composite(first.id, second.id));
                let pointee = first.with_type(common.unwrap_or(TypeId::VOID)).with_cvr(second.cvr);
                let choices = self.in_common_space(a, b, pointee, question)?;
                if !has_void && common.is_none() {
                    let (left, right) = (self.show_type_of(a), self.show_type_of(b));
                    self.report(question, messages::ChoosesDistinctPointers { left, right });
                }
                Ok(choices)
            }
            None => self.invalid_operands("?:", a, b, question),
        }
    }
}

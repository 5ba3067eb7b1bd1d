//! C's operators on terms, each with the range of its result.

use super::{Kind, Range, TermId, Terms};
use crate::tree::{ArithmeticOp, CompareOp, ExprId};
use crate::types::TypeId;

/// How far into a term its factors are looked for.
const SEARCH_DEPTH: u32 = 8;

impl Terms<'_> {
    /// The result has the type of `a`.
    pub fn arithmetic(&mut self, op: ArithmeticOp, a: TermId, b: TermId, expr: ExprId) -> TermId {
        let ty = self[a].ty;
        if self.integer(ty).is_none() {
            return self.add(Kind::Derived(a, b), ty, expr);
        }
        let range = match self.constant(a).zip(self.constant(b)) {
            Some((a, b)) => self.computed(op, ty, a, b).map(Range::single),
            None => self[a].range.apply(op, self[b].range),
        };
        self.bounded(Kind::Arithmetic(op, a, b), ty, expr, range.unwrap_or(Range::ANY))
    }

    pub fn with_number(&mut self, op: ArithmeticOp, a: TermId, b: i128, expr: ExprId) -> TermId {
        let b = self.number(b, self[a].ty, expr);
        self.arithmetic(op, a, b, expr)
    }

    pub(super) fn computed(&self, op: ArithmeticOp, ty: TypeId, a: i128, b: i128) -> Option<i128> {
        let integer = self.integer(ty)?;
        self.unit.integer_operation(op, integer, a, b).map(|result| integer.wrap(result))
    }

    pub fn compare(&mut self, op: CompareOp, a: TermId, b: TermId, expr: ExprId) -> TermId {
        if self.bits(a).and(self.bits(b)).is_none() {
            return self.add(Kind::Derived(a, b), TypeId::BOOL, expr);
        }
        self.truth(Kind::Compare(op, a, b), self[a].range.compare(op, self[b].range), expr)
    }

    pub fn not(&mut self, a: TermId, expr: ExprId) -> TermId {
        self.truth(Kind::Not(a), self.known(a).map(|it| !it), expr)
    }

    pub fn both(&mut self, a: TermId, b: TermId, expr: ExprId) -> TermId {
        match (self.known(a), self.known(b)) {
            (Some(false), _) | (_, Some(true)) => a,
            (Some(true), _) | (_, Some(false)) => b,
            _ => self.add(Kind::Both(a, b), TypeId::BOOL, expr),
        }
    }

    pub fn either(&mut self, a: TermId, b: TermId, expr: ExprId) -> TermId {
        match (self.known(a), self.known(b)) {
            (Some(true), _) | (_, Some(false)) => a,
            (Some(false), _) | (_, Some(true)) => b,
            _ => self.add(Kind::Either(a, b), TypeId::BOOL, expr),
        }
    }

    pub fn known(&self, condition: TermId) -> Option<bool> {
        self.constant(condition).map(|value| value != 0)
    }

    /// The conditions that all hold where `condition` does, in the order of their tests.
    pub fn conjuncts(&self, mut condition: TermId) -> Vec<TermId> {
        let mut tests = Vec::new();
        while let Kind::Both(earlier, later) = self[condition].kind {
            tests.push(later);
            condition = earlier;
        }
        tests.push(condition);
        tests.reverse();
        tests
    }

    pub fn select(
        &mut self,
        condition: TermId,
        then: TermId,
        otherwise: TermId,
        expr: ExprId,
    ) -> TermId {
        match (self[then].kind, self[otherwise].kind) {
            _ if then == otherwise => then,
            (Kind::Record { .. }, _) | (_, Kind::Record { .. }) => {
                self.select_pieces(condition, then, otherwise, expr)
            }
            _ => {
                let range = self[then].range.union(self[otherwise].range);
                self.bounded(
                    Kind::Select { condition, then, otherwise },
                    self[then].ty,
                    expr,
                    range,
                )
            }
        }
    }

    /// The lesser of two integers for `Less`, and the greater for `Greater`.
    pub fn extreme(&mut self, side: CompareOp, a: TermId, b: TermId, expr: ExprId) -> TermId {
        let pick = if side == CompareOp::Less { i128::min } else { i128::max };
        let (x, y) = (self[a].range, self[b].range);
        let range = Range { low: pick(x.low, y.low), high: pick(x.high, y.high) };
        let condition = self.compare(side, a, b, expr);
        self.bounded(Kind::Select { condition, then: a, otherwise: b }, self[a].ty, expr, range)
    }

    /// By value.
    pub fn convert(&mut self, term: TermId, to: TypeId, expr: ExprId) -> TermId {
        let (types, from) = (&self.unit.types, self[term].ty);
        match (self.integer(from), self.integer(to)) {
            (Some(_), Some(_)) if types.is_bool(to) => {
                let zero = self.number(0, from, expr);
                self.compare(CompareOp::NotEqual, term, zero, expr)
            }
            (Some(_), Some(integer)) => {
                let constant = self.constant(term).map(|value| Range::single(integer.wrap(value)));
                self.bounded(Kind::Convert(term), to, expr, constant.unwrap_or(self[term].range))
            }
            (None, Some(_)) if types.is_float(from) => self.add(Kind::Truncate(term), to, expr),
            _ => self.derived(term, to, expr),
        }
    }

    /// The same bits as a type of the same size.
    pub fn reinterpret(&mut self, term: TermId, to: TypeId, expr: ExprId) -> TermId {
        let (types, from) = (&self.unit.types, self[term].ty);
        match self[term].kind {
            _ if types.same(from, to) => term,
            Kind::Record { .. } | Kind::Descriptor(_) if !types.is_scalar(to) => term,
            Kind::Pointer(_) if types.is_pointer(to) => term,
            _ if types.is_integer(to) && types.is_integer(from) => self.convert(term, to, expr),
            _ if types.is_integer(to) && types.is_float(from) => {
                self.add(Kind::Bits(term), to, expr)
            }
            _ => self.derived(term, to, expr),
        }
    }

    /// `term` before any conversion between integer types.
    pub fn unconverted(&self, mut term: TermId) -> TermId {
        while let Kind::Convert(inner) = self[term].kind {
            term = inner;
        }
        term
    }

    /// The innermost part of a size or an offset that passes `test`.
    pub fn find_factor(&self, term: TermId, test: impl Fn(TermId) -> bool) -> Option<TermId> {
        self.search(term, SEARCH_DEPTH, &test)
    }

    fn search(&self, term: TermId, depth: u32, test: &impl Fn(TermId) -> bool) -> Option<TermId> {
        use ArithmeticOp::{Add, Multiply, ShiftLeft, Subtract};
        let inside = |part| self.search(part, depth.checked_sub(1)?, test);
        let inner = match self[term].kind {
            Kind::Convert(part) => inside(part),
            Kind::Arithmetic(Add | Subtract | Multiply | ShiftLeft, a, b) => {
                inside(a).or_else(|| inside(b))
            }
            _ => None,
        };
        inner.or_else(|| test(term).then_some(term))
    }

    /// The comparison that holds where `test` does.
    pub fn comparison(&self, test: TermId) -> Option<(CompareOp, TermId, TermId)> {
        use CompareOp::*;
        match self[self.unconverted(test)].kind {
            Kind::Compare(op, a, b) => Some((op, a, b)),
            Kind::Not(inner) => self.comparison(inner).map(|(op, a, b)| {
                let opposite = match op {
                    Less => GreaterEqual,
                    GreaterEqual => Less,
                    Greater => LessEqual,
                    LessEqual => Greater,
                    Equal => NotEqual,
                    NotEqual => Equal,
                };
                (opposite, a, b)
            }),
            _ => None,
        }
    }

    fn truth(&mut self, kind: Kind, known: Option<bool>, expr: ExprId) -> TermId {
        let range = known.map_or(Range::ANY, |known| Range::single(known.into()));
        self.bounded(kind, TypeId::BOOL, expr, range)
    }
}

//! Writes a computation as a tree in which every value is computed once.

use amdcc_diagnostics::Span;

use super::Checker;
use crate::tree::{ArithmeticOp, CompareOp, ExprId, ExprKind, FieldIndex, LogicalOp, Value};
use crate::types::TypeId;

/// A real and an imaginary part.
pub(super) type Pair = [ExprId; 2];

/// Each method gives a leaf, which may be used any number of times before [`Formula::finish`].
pub(super) struct Formula<'c, 'a> {
    pub checker: &'c mut Checker<'a>,
    span: Span,
    bound: Vec<ExprId>,
}

impl<'c, 'a> Formula<'c, 'a> {
    pub fn new(checker: &'c mut Checker<'a>, span: Span) -> Self {
        Formula { checker, span, bound: Vec::new() }
    }

    /// Evaluates everything so far, and then `result`.
    pub fn finish(self, result: ExprId) -> ExprId {
        let ty = self.checker.type_of(result);
        self.bound.into_iter().rfold(result, |body, bound| {
            self.checker.add(ExprKind::Bind { bound, body }, ty, self.span)
        })
    }

    pub fn finish_pair(self, pair: Pair) -> ExprId {
        let ty = self.checker.unit.types.complex_of(self.checker.type_of(pair[0]));
        let result = self.checker.aggregate_of(pair, ty, self.span);
        self.finish(result)
    }

    /// A constant becomes a literal, or folding would compute it again for each use.
    pub fn bind(&mut self, value: ExprId) -> ExprId {
        let ty = self.checker.type_of(value);
        match self.checker.unit.evaluate(value) {
            Some(Value::Int(known)) => self.checker.wide_integer(known, ty, self.span),
            Some(Value::Float(known)) => self.constant(known, ty),
            _ => {
                self.bound.push(value);
                self.checker.evaluated(value, ty)
            }
        }
    }

    pub fn node(&mut self, kind: ExprKind, ty: TypeId) -> ExprId {
        let value = self.checker.add(kind, ty, self.span);
        self.bind(value)
    }

    pub fn constant(&mut self, value: f64, ty: TypeId) -> ExprId {
        self.checker.add(ExprKind::Float(value), ty, self.span)
    }

    pub fn zero(&mut self, ty: TypeId) -> ExprId {
        self.checker.add(ExprKind::Zero, ty, self.span)
    }

    /// The parts of a real or complex value, converted to `to`.
    pub fn parts(&mut self, value: ExprId, to: TypeId) -> Pair {
        let Some(part) = self.checker.types().complex_part(self.checker.type_of(value)) else {
            return [self.converted(value, to), self.zero(to)];
        };
        let whole = self.bind(value);
        [0, 1].map(|index| {
            let member =
                self.checker.add(ExprKind::Member(whole, FieldIndex(index)), part, self.span);
            self.converted(member, to)
        })
    }

    pub fn converted(&mut self, value: ExprId, to: TypeId) -> ExprId {
        let converted = self.checker.numeric(value, to);
        self.bind(converted)
    }

    pub fn apply(&mut self, op: ArithmeticOp, a: ExprId, b: ExprId) -> ExprId {
        self.node(ExprKind::Arithmetic(op, a, b), self.checker.type_of(a))
    }

    pub fn negated(&mut self, a: ExprId) -> ExprId {
        self.node(ExprKind::Negate(a), self.checker.type_of(a))
    }

    pub fn compare(&mut self, op: CompareOp, a: ExprId, b: ExprId) -> ExprId {
        self.node(ExprKind::Compare(op, a, b), TypeId::BOOL)
    }

    pub fn join(&mut self, op: LogicalOp, [a, b]: Pair) -> ExprId {
        self.node(ExprKind::Logical(op, a, b), TypeId::BOOL)
    }

    pub fn choose(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        self.node(ExprKind::Conditional { condition, then, otherwise }, self.checker.type_of(then))
    }

    /// What `instead` computes where `condition` holds, and elsewhere `usual`.
    pub fn unless(
        &mut self,
        usual: Pair,
        condition: ExprId,
        instead: impl FnOnce(&mut Formula) -> Pair,
    ) -> Pair {
        let mut rare = Formula::new(self.checker, self.span);
        let pair = instead(&mut rare);
        let then = rare.finish_pair(pair);
        let otherwise = Formula::new(self.checker, self.span).finish_pair(usual);
        let chosen = self.choose(condition, then, otherwise);
        self.parts(chosen, self.checker.type_of(usual[0]))
    }
}

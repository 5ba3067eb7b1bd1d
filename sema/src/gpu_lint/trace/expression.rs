//! The values of expressions.

use super::{Event, Tracer};
use crate::gpu_lint::term::{Bytes, Kind, TermId, Traits};
use crate::tree::{
    Aggregate, ArithmeticOp, Category, Conversion, ExprId, ExprKind, LogicalOp, Node, Yields,
};

impl Tracer<'_> {
    pub(super) fn value(&mut self, expr: ExprId) -> TermId {
        self.nested(|tracer| tracer.value_of_kind(expr)).unwrap_or_else(|| self.unknown(expr))
    }

    /// For its effects. A place is not read.
    pub(super) fn evaluate(&mut self, expr: ExprId) {
        match self.unit.exprs[expr].category {
            Category::Value => drop(self.value(expr)),
            Category::Place => drop(self.place(expr)),
        }
    }

    fn value_of_kind(&mut self, expr: ExprId) -> TermId {
        use ExprKind::*;
        let ty = self.type_of(expr);
        match self.unit.exprs[expr].kind {
            Integer(_) | Zero if let Some(value) = self.unit.evaluate_integer(expr) => {
                self.terms.number(value, ty, expr)
            }
            Zero if !self.unit.types.is_scalar(ty) => self.terms.add(Kind::Zeros, ty, expr),
            Member(..) | Swizzle(..) | Lane { .. } => self.part(expr),
            Convert(conversion, operand) => self.conversion(conversion, operand, expr),
            AddressOf(place) => self.pointer_to(place, expr),
            Negate(operand) | Complement(operand) => self.unary(operand, expr),
            Not(operand) => {
                let truth = self.value(operand);
                self.terms.not(truth, expr)
            }
            Arithmetic(op, a, b) if self.unit.types.is_scalar(ty) => {
                let scales = matches!(op, ArithmeticOp::Multiply | ArithmeticOp::Divide);
                let [a, b] = [a, b].map(|operand| {
                    self.factor = scales.then_some(operand);
                    self.value(operand)
                });
                self.show(Event::Arithmetic(op, a, b));
                self.note_group_number(op, a, b);
                self.terms.arithmetic(op, a, b, expr)
            }
            Compare(op, a, b) if self.unit.types.is_scalar(ty) => {
                let (a, b) = (self.value(a), self.value(b));
                self.terms.compare(op, a, b, expr)
            }
            Logical(op, a, b) => self.logical(op, a, b, expr),
            PointerOffset { pointer, direction, index } => {
                let address = self.moved(pointer, direction, index);
                self.pointer(address, expr)
            }
            PointerDifference(a, b) => {
                let kind = Kind::Derived(self.value(a), self.value(b));
                self.terms.add(kind, ty, expr)
            }
            Conditional { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise, expr)
            }
            Comma(first, second) => {
                self.evaluate(first);
                self.value(second)
            }
            Assign { target, value } => {
                let (value, address) = (self.value(value), self.place(target));
                self.store(target, address, value);
                value
            }
            Update { target, operand, value, yields } => {
                self.update(target, operand, value, yields)
            }
            Bind { bound, body } => {
                let value = self.value(bound);
                self.with_bound(&[(bound, value)], body)
            }
            Evaluated(of) if let Some(&(_, value)) = self.bound.iter().rfind(|it| it.0 == of) => {
                value
            }
            Call(callee, ref arguments) => self.call(callee, arguments, expr),
            Aggregate(ref aggregate) => self.aggregate(aggregate, expr),
            VectorParts(ref parts) => self.vector(parts, expr),
            Statements { block, result } => {
                self.statement(block);
                self.value_or_unknown(result, expr)
            }
            _ => {
                let mut operands = Vec::new();
                self.unit.for_each_child(Node::Expr(expr), |child| match child {
                    Node::Expr(operand) => operands.push(self.value(operand)),
                    Node::Stmt(_) => {}
                });
                self.function_of(operands, expr)
            }
        }
    }

    /// The result of an operation that is not followed. A record's parts are kept out of it, since
    /// one that differs between work-items says nothing of the others.
    pub(super) fn function_of(
        &mut self,
        operands: impl IntoIterator<Item = TermId>,
        expr: ExprId,
    ) -> TermId {
        let unknown = self.unknown(expr);
        operands.into_iter().fold(unknown, |result, operand| match self.terms[operand].kind {
            Kind::Record { .. } => result,
            _ if self.terms[operand].traits.is_empty() => result,
            _ => self.terms.add(Kind::Derived(result, operand), self.type_of(expr), expr),
        })
    }

    fn value_or_unknown(&mut self, given: Option<ExprId>, expr: ExprId) -> TermId {
        match given {
            Some(given) => self.value(given),
            None => self.unknown(expr),
        }
    }

    fn conversion(&mut self, conversion: Conversion, operand: ExprId, expr: ExprId) -> TermId {
        let ty = self.type_of(expr);
        let value = match conversion {
            Conversion::Load => {
                let address = self.place(operand);
                return self.load(operand, address, expr);
            }
            Conversion::Decay => return self.pointer_to(operand, expr),
            Conversion::Discard => {
                self.evaluate(operand);
                return self.unknown(expr);
            }
            _ => self.value(operand),
        };
        match conversion {
            Conversion::Relabel => value,
            Conversion::Numeric if self.unit.types.is_scalar(ty) => self.numeric(value, expr),
            Conversion::Reinterpret => self.terms.read(value, 0, ty, expr),
            Conversion::Pointer => {
                self.terms.add(Kind::Pointer(self.terms.address(value)), ty, expr)
            }
            Conversion::PointerToInteger => self.terms.input(Kind::Derived(value, value), ty, expr),
            // Pointers that differ are seldom null in some work-items only.
            Conversion::PointerToBool => {
                let truth = self.unknown(expr);
                self.terms[truth].traits = self.terms[value].traits & Traits::FOLDED_LATER;
                truth
            }
            Conversion::Splat if self.terms.constant(value) == Some(0) => {
                self.terms.add(Kind::Zeros, ty, expr)
            }
            _ => self.function_of([value], expr),
        }
    }

    fn numeric(&mut self, value: TermId, expr: ExprId) -> TermId {
        let result = self.terms.convert(value, self.type_of(expr), expr);
        if self.unit.is_implicit(expr) {
            self.show(Event::ImplicitConversion { from: value, to: result });
        } else if self.terms.bits(result) == Some(64) && self.terms.bits(value) < Some(64) {
            self.terms[result].traits |= Traits::WIDE;
        }
        result
    }

    /// `-x` is `0 - x`, and `~x` is `x ^ -1`.
    fn unary(&mut self, operand: ExprId, expr: ExprId) -> TermId {
        let (value, ty) = (self.value(operand), self.type_of(expr));
        let Some(integer) = self.terms.integer(ty) else {
            return self.function_of([value], expr);
        };
        let (op, left) = match self.unit.exprs[expr].kind {
            ExprKind::Negate(_) => (ArithmeticOp::Subtract, 0),
            _ => (ArithmeticOp::Xor, integer.wrap(-1)),
        };
        let left = self.terms.number(left, ty, expr);
        self.terms.arithmetic(op, left, value, expr)
    }

    fn logical(&mut self, op: LogicalOp, a: ExprId, b: ExprId, expr: ExprId) -> TermId {
        let first = self.value(a);
        let goes_on = if op == LogicalOp::And { first } else { self.terms.not(first, expr) };
        match (op, self.branch(goes_on, a, |tracer| tracer.value(b), |_| ()).0) {
            (_, None) => first,
            (LogicalOp::And, Some(second)) => self.terms.both(first, second, expr),
            (LogicalOp::Or, Some(second)) => self.terms.either(first, second, expr),
        }
    }

    fn conditional(
        &mut self,
        test: ExprId,
        then: ExprId,
        otherwise: ExprId,
        expr: ExprId,
    ) -> TermId {
        let condition = self.value(test);
        match self.branch(condition, test, |it| it.value(then), |it| it.value(otherwise)) {
            (Some(then), Some(otherwise)) => self.terms.select(condition, then, otherwise, expr),
            (Some(only), None) | (None, Some(only)) => {
                self.picked.extend(self.terms.constant(only).map(|_| only));
                only
            }
            (None, None) => self.unknown(expr),
        }
    }

    fn update(&mut self, target: ExprId, operand: ExprId, value: ExprId, yields: Yields) -> TermId {
        let (change, address) = (self.value(operand), self.place(target));
        let old = self.load(target, address, target);
        let new = self.with_bound(&[(operand, change), (target, old)], value);
        self.store(target, address, new);
        if yields == Yields::Old { old } else { new }
    }

    fn with_bound(&mut self, values: &[(ExprId, TermId)], body: ExprId) -> TermId {
        self.bound.extend(values);
        let result = self.value(body);
        self.bound.truncate(self.bound.len() - values.len());
        result
    }

    fn aggregate(&mut self, aggregate: &Aggregate, expr: ExprId) -> TermId {
        let (types, ty) = (&self.unit.types, self.type_of(expr));
        let has_bit_fields =
            types.record(ty).is_some_and(|it| it.fields().iter().any(|it| it.bits.is_some()));
        let start = match aggregate.base {
            None if !has_bit_fields => self.terms.add(Kind::Zeros, ty, expr),
            base => self.value_or_unknown(base, expr),
        };
        aggregate.parts.iter().fold(start, |whole, &(position, part)| {
            let (value, len) = (self.value(part), self.terms.size(self.type_of(part)));
            let start = match types.record(ty).map(|it| it.fields()[position as usize]) {
                Some(field) if field.bits.is_some() => return whole,
                Some(field) => field.offset,
                None => position * len,
            };
            self.terms.write(whole, Bytes { start, len }, value, expr)
        })
    }

    fn vector(&mut self, parts: &[ExprId], expr: ExprId) -> TermId {
        let (mut whole, mut start) = (self.unknown(expr), 0);
        for &part in parts {
            let (value, ty) = (self.value(part), self.type_of(part));
            whole = self.terms.write(whole, Bytes { start, len: self.terms.size(ty) }, value, expr);
            start += self.unit.types.packed_size(ty);
        }
        whole
    }
}

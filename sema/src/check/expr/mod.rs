//! Expressions (C17 6.5, OpenCL C 6.5).
//!
//! [`Checker::expr`] leaves an expression as it stands, perhaps a place or an array.
//! [`Checker::value`] goes on to read it or let it decay.

mod assignment;
mod binary;
mod cast;
mod complex;
mod compound_literal;
mod conditional;
mod convert;
mod implicit;
mod literal;
mod measure;
mod member;
mod name;
mod pointer;
mod selection;
mod swizzle;
mod unary;
mod vector;

pub(super) use implicit::{Implicit, Purpose};

use amdcc_diagnostics::Span;
use amdcc_syntax::ast;

use super::{Checked, Checker, messages};
use crate::tree::{ExprId, ExprKind};
use crate::types::{Opaque, Type, TypeId};

impl Checker<'_> {
    pub(super) fn expr(&mut self, id: ast::ExprId) -> Checked<ExprId> {
        let ast = self.ast.clone();
        let ast::Expr { ref kind, span } = ast.exprs[id];
        self.nested(span, |checker| checker.expr_of_kind(kind, span))
    }

    pub(super) fn value(&mut self, id: ast::ExprId) -> Checked<ExprId> {
        let expr = self.expr(id)?;
        self.value_of(expr)
    }

    fn expr_of_kind(&mut self, kind: &ast::ExprKind, span: Span) -> Checked<ExprId> {
        use ast::ExprKind::*;
        match *kind {
            Name(symbol) => self.name_expr(ast::Name { symbol, span }),
            Number(spelling) => self.number(spelling, span),
            Character(spelling) => self.character(spelling, span),
            String(ref tokens) => self.string(tokens, span),
            Bool(value) => Ok(self.integer(value.into(), TypeId::BOOL, span)),
            Nullptr => {
                let ty = self.unit.types.intern(Type::Opaque(Opaque::NullPointer));
                Ok(self.add(ExprKind::Zero, ty, span))
            }
            FunctionName => Ok(self.function_name(span)),
            LabelAddress(name) => self.label_address(name, span),
            Parenthesized(inner) => self.expr(inner),
            Unary(op, operand) => self.unary(op, operand, span),
            Step(direction, yields, operand) => self.step(direction, yields, operand, span),
            Binary(op, left, right) => self.binary(op, left, right, span),
            Conditional { condition, question, then, otherwise } => {
                self.conditional(condition, question, then, otherwise, span)
            }
            Call(callee, ref arguments) => self.call(callee, arguments, span),
            Index(base, index) => self.subscript(base, index, span),
            Member(base, op, name) => self.member_access(base, op, name, span),
            Cast(ref ty, operand) => {
                self.with_implied_first(|checker| checker.cast(ty, operand, span))
            }
            CompoundLiteral(ref ty, ref list) => {
                self.with_implied_first(|checker| checker.compound_literal(ty, list, span))
            }
            Measure(measure, ref operand) => {
                self.with_implied_first(|checker| checker.measure(measure, operand, span))
            }
            GenericSelection(ref subject, ref associations) => self
                .without_implied(|checker| checker.generic_selection(subject, associations, span)),
            Statements(ref block) => {
                self.without_implied(|checker| checker.statement_expression(block, span))
            }
            BlockLiteral(ref literal) => self.block_literal(literal, span),
            Recast(recast, operand, ref ty) => {
                self.with_implied_first(|checker| checker.recast(recast, operand, ty, span))
            }
            ChooseExpr { condition, then, otherwise } => {
                self.choose_expr(condition, then, otherwise)
            }
            Offsetof(ref ty, ref path) => self.offsetof(ty, path, span),
            TypesCompatible(ref a, ref b) => {
                self.without_implied(|checker| checker.types_compatible(a, b, span))
            }
            VaArg(list, ref ty) => {
                self.with_implied_first(|checker| checker.va_arg(list, ty, span))
            }
            Error(reported) => Err(reported),
        }
    }

    /// An integer that `what` needs at compile time.
    pub(super) fn folded_integer(&mut self, id: ast::ExprId, what: &'static str) -> Checked<i128> {
        let value = self.integer_value(id, what)?;
        self.settle_queries(value);
        match self.unit.evaluate_integer(value) {
            Some(value) => Ok(value),
            None => self.fail(self.ast.exprs[id].span, messages::NotConstant { what }),
        }
    }

    pub(super) fn integer_value(&mut self, id: ast::ExprId, what: &'static str) -> Checked<ExprId> {
        let value = self.value(id)?;
        self.require_integer(value, what).map(|()| value)
    }

    fn require_integer(&mut self, value: ExprId, what: &'static str) -> Checked<()> {
        let ty = self.type_of(value);
        if self.types().is_integer(ty) {
            return Ok(());
        }
        self.misuse(self.span_of(value), messages::NotAnInteger { what, ty: self.show(ty) }, &[ty])
    }
}

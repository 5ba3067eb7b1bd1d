//! Operators that do not group as they read.

use amdcc_diagnostics::{Message, Span};
use amdcc_syntax::ast::{self, ArithmeticOp, BinaryOp, CompareOp, LogicalOp, Spanned, UnaryOp};

use crate::check::scope::Binding;
use crate::check::{Checker, messages};
use crate::types::QualType;

/// A binary operation that is not in parentheses.
#[derive(Clone, Copy)]
struct Bare {
    op: Spanned<BinaryOp>,
    left: ast::ExprId,
    right: ast::ExprId,
    span: Span,
}

impl Checker<'_> {
    pub(in crate::check) fn warn_of_precedence(
        &mut self,
        op: Spanned<BinaryOp>,
        left: ast::ExprId,
        right: ast::ExprId,
    ) {
        use ArithmeticOp::{And, Or, Xor};
        if matches!(op.node, BinaryOp::Compare(_) | BinaryOp::Arithmetic(And)) {
            self.warn_of_negated_left(op, left, right);
        }
        let operands = [left, right].map(|operand| self.bare(operand));
        if matches!(op.node, BinaryOp::Arithmetic(And | Or | Xor)) {
            self.warn_of_compared_bits(op, operands);
        }
        operands.into_iter().flatten().for_each(|inner| self.warn_of_mixing(op, inner));
    }

    /// `a & b == c`. With a comparison on both sides, the operator is a `&&` without a branch.
    fn warn_of_compared_bits(&mut self, op: Spanned<BinaryOp>, operands: [Option<Bare>; 2]) {
        let ops = operands.map(|operand| operand.map(|it| it.op.node));

        let comparison = match ops.map(|inner| matches!(inner, Some(BinaryOp::Compare(_)))) {
            [true, false] if !is_bitwise(ops[1]) => operands[0],
            [false, true] if !is_bitwise(ops[0]) => operands[1],
            _ => None,
        };
        if let Some(inner) = comparison {
            let (first, second) = (inner.op.node.spelling(), op.node.spelling());
            self.report(op.span, messages::ComparesFirst { first, second })
                .label(inner.span, "this is computed first");
        }
    }

    fn warn_of_mixing(&mut self, outer: Spanned<BinaryOp>, inner: Bare) {
        use ArithmeticOp::{Add, And, Or, Subtract, Xor};
        use BinaryOp::{Arithmetic, Logical};
        let (first, second) = (inner.op.node.spelling(), outer.node.spelling());
        let wants_style =
            self.watch.wants_optional && !self.sources.is_from_macro(outer.span.start);
        match (outer.node, inner.op.node) {
            (Arithmetic(shift), Arithmetic(Add | Subtract)) if shift.is_shift() => {
                self.suggest_parentheses(inner, messages::SumInShift { first, second })
            }
            (Arithmetic(Or), Arithmetic(And | Xor)) | (Arithmetic(Xor), Arithmetic(And))
                if wants_style =>
            {
                self.suggest_parentheses(inner, messages::MixedBitwise { first, second })
            }
            (Logical(LogicalOp::Or), Logical(LogicalOp::And))
                if wants_style && !self.has_string_operand(inner) =>
            {
                self.suggest_parentheses(inner, messages::MixedLogical)
            }
            _ => {}
        }
    }

    /// `a || b && "reason"` means the same however it groups.
    fn has_string_operand(&self, Bare { left, right, .. }: Bare) -> bool {
        [left, right].iter().any(|&it| matches!(self.ast.exprs[it].kind, ast::ExprKind::String(_)))
    }

    /// `!a == b`
    fn warn_of_negated_left(
        &mut self,
        op: Spanned<BinaryOp>,
        left: ast::ExprId,
        right: ast::ExprId,
    ) {
        if let ast::ExprKind::Unary(not, operand) = self.ast.exprs[left].kind
            && not.node == UnaryOp::Not
            && !self.reads_as_truth(operand)
            && !self.reads_as_truth(right)
        {
            self.report(not.span, messages::NegatesLeftOnly { operator: op.node.spelling() });
        }
    }

    /// `a + (b < c) ? d : e`
    pub(in crate::check) fn warn_of_choice(&mut self, condition: ast::ExprId, question: Span) {
        use ArithmeticOp::{And, Or, Xor};
        let Some(inner) = self.bare(condition).filter(|it| self.reads_as_truth(it.right)) else {
            return;
        };
        let operator = inner.op.node.spelling();
        let warning = match inner.op.node {
            BinaryOp::Arithmetic(And | Or) if !self.reads_as_truth(inner.left) => {
                self.report(question, messages::BitsBeforeChoice { operator })
            }
            BinaryOp::Arithmetic(And | Or | Xor) => return,
            BinaryOp::Arithmetic(_) => {
                self.report(question, messages::SumBeforeChoice { operator })
            }
            _ => return,
        };
        warning.label(inner.span, "this is the whole condition");
    }

    /// `if (a = b)`, and `if ((a == b))`, whose parentheses are the idiom for an assignment.
    pub(in crate::check) fn warn_of_condition(&mut self, condition: ast::ExprId) {
        if let Some(Bare { op, .. }) = self.bare(condition) {
            let comparison = match op.node {
                BinaryOp::Assign => "==",
                BinaryOp::CompoundAssign(ArithmeticOp::Or) => "!=",
                _ => return,
            };
            self.report(op.span, messages::AssignsInCondition { comparison })
                .fix(op.span, comparison);
        } else if let ast::Expr { kind: ast::ExprKind::Parenthesized(inner), span } =
            self.ast.exprs[condition]
            && let Some(Bare { op, left, span: compared, .. }) = self.bare(inner)
            && op.node == BinaryOp::Compare(CompareOp::Equal)
            && self.named_variable(left).is_some_and(|ty| !ty.is_read_only())
            && !self.sources.is_from_macro(span.start)
        {
            let text = self.sources.written(compared).map(str::to_owned);
            self.report(op.span, messages::DoubledParentheses).offer(span, text);
        }
    }

    /// `if (a) if (b) x; else y;`
    pub(in crate::check) fn warn_of_dangling_else(&mut self, then: ast::StmtId) {
        if let ast::StmtKind::If { otherwise: Some(otherwise), .. } = self.ast.stmts[then].kind {
            self.report(self.ast.stmts[otherwise].span, messages::DanglingElse);
        }
    }

    fn suggest_parentheses(&mut self, inner: Bare, message: impl Message) {
        let text = self.sources.written(inner.span).map(|text| format!("({text})"));
        self.report(inner.op.span, message).offer(inner.span, text);
    }

    fn bare(&self, expr: ast::ExprId) -> Option<Bare> {
        match self.ast.exprs[expr] {
            ast::Expr { kind: ast::ExprKind::Binary(op, left, right), span } => {
                Some(Bare { op, left, right, span })
            }
            _ => None,
        }
    }

    fn reads_as_truth(&self, expr: ast::ExprId) -> bool {
        match self.ast.exprs[expr].kind {
            ast::ExprKind::Parenthesized(inner) => self.reads_as_truth(inner),
            ast::ExprKind::Bool(_) => true,
            ast::ExprKind::Unary(op, _) => op.node == UnaryOp::Not,
            ast::ExprKind::Binary(op, ..) => {
                matches!(op.node, BinaryOp::Compare(_) | BinaryOp::Logical(_))
            }
            _ => self.named_variable(expr).is_some_and(|ty| self.types().is_bool(ty.id)),
        }
    }

    fn named_variable(&self, expr: ast::ExprId) -> Option<QualType> {
        let ast::ExprKind::Name(name) = self.ast.exprs[expr].kind else { return None };
        match self.scopes.ordinary.find(name)?.meaning {
            Binding::Variable(id) => Some(self.unit.variables[id].ty),
            _ => None,
        }
    }
}

fn is_bitwise(op: Option<BinaryOp>) -> bool {
    use ArithmeticOp::{And, Or, Xor};
    matches!(op, Some(BinaryOp::Arithmetic(And | Or | Xor)))
}

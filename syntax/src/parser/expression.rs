//! Operators (C17 6.5.2 to 6.5.17), with precedence climbing for the binary ones.

use amdcc_diagnostics::{Reported, Span};

use super::names::NameKind;
use super::{Parsed, Parser};
use crate::ast::{
    ArithmeticOp, BinaryOp, CompareOp, Direction, Expr, ExprId, ExprKind, LogicalOp, Measure,
    MemberOp, Spanned, TypeName, TypeOrExpr, UnaryOp, Yields,
};
use crate::{Keyword, Punct, TokenKind};

/// Higher binds tighter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Precedence(u8);

const COMMA: Precedence = Precedence(0);
const ASSIGNMENT: Precedence = Precedence(1);
const CONDITIONAL: Precedence = Precedence(2);

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<ExprId> {
        self.operators(COMMA)
    }

    pub(super) fn assignment(&mut self) -> Parsed<ExprId> {
        self.operators(ASSIGNMENT)
    }

    pub(super) fn conditional(&mut self) -> Parsed<ExprId> {
        self.operators(CONDITIONAL)
    }

    /// An operand, and the operators after it that bind at least as tightly as `lowest`.
    fn operators(&mut self, lowest: Precedence) -> Parsed<ExprId> {
        let mut left = self.cast()?;
        while let TokenKind::Punct(punct) = self.kind() {
            let kind = if punct == Punct::Question && lowest <= CONDITIONAL {
                self.nested(|parser| parser.rest_of_conditional(left))?
            } else if let Some((op, precedence)) =
                binary_operator(punct).filter(|found| found.1 >= lowest)
            {
                let span = self.take().span();
                let right = match precedence {
                    ASSIGNMENT => self.nested(Self::assignment)?,
                    Precedence(level) => self.operators(Precedence(level + 1))?,
                };
                ExprKind::Binary(Spanned { node: op, span }, left, right)
            } else {
                break;
            };
            left = self.finish_expr(kind, self.ast.exprs[left].span);
        }
        Ok(left)
    }

    /// conditional-expression: logical-or-expression '?' expression? ':' conditional-expression
    fn rest_of_conditional(&mut self, condition: ExprId) -> Parsed<ExprKind> {
        let question = self.take().span();
        let then = (!self.is(Punct::Colon)).then(|| self.expression()).transpose()?;
        self.expect_close(Punct::Colon, question)?;
        Ok(ExprKind::Conditional { condition, question, then, otherwise: self.conditional()? })
    }

    /// cast-expression: '(' type-name ')' cast-expression | unary-expression
    fn cast(&mut self) -> Parsed<ExprId> {
        self.nested(|parser| {
            if !parser.opens_type_name() {
                return parser.unary();
            }
            let start = parser.span();
            let ty = Box::new(parser.parenthesized(Self::type_name)?);
            if parser.is(Punct::OpenBrace) {
                return parser.compound_literal(ty, start);
            }
            if parser.starts_vector_literal(&ty) {
                let lanes = parser.primary()?;
                let literal = parser.finish_expr(ExprKind::Cast(ty, lanes), start);
                return parser.postfix(literal);
            }
            let operand = parser.cast()?;
            Ok(parser.finish_expr(ExprKind::Cast(ty, operand), start))
        })
    }

    /// A vector literal binds tighter than a postfix operator: `(int2)(1, 2).x` is 1.
    fn starts_vector_literal(&self, ty: &TypeName) -> bool {
        self.language.is_opencl()
            && self.is(Punct::OpenParen)
            && !self.opens_type_name()
            && self.is_vector(&ty.specifiers, &ty.declarator)
    }

    /// Also true of `(name *)` and of `(name)` before an operand, where only a type makes sense.
    fn opens_type_name(&self) -> bool {
        if !self.is(Punct::OpenParen) {
            return false;
        }
        let first = self.ahead(1);
        if first.kind != TokenKind::Identifier
            || self.names.kind(first.text) != NameKind::Undeclared
        {
            return self.starts_specifiers(first);
        }
        let stars = (2..).take_while(|&distance| self.is_ahead(distance, Punct::Star)).count();
        self.is_ahead(stars + 2, Punct::CloseParen)
            && (stars > 0
                || matches!(self.ahead(3).kind, TokenKind::Identifier | TokenKind::Number))
    }

    fn compound_literal(&mut self, ty: Box<TypeName>, start: Span) -> Parsed<ExprId> {
        let list = self.initializer_list()?;
        let literal = self.finish_expr(ExprKind::CompoundLiteral(ty, list), start);
        self.postfix(literal)
    }

    /// unary-expression: ('++' | '--' | unary-operator) cast-expression | measure | postfix
    fn unary(&mut self) -> Parsed<ExprId> {
        let start = self.span();
        let kind = match self.kind() {
            TokenKind::Punct(Punct::AmpAmp) => {
                self.take();
                ExprKind::LabelAddress(self.expect_name()?)
            }
            kind if let Some(op) = unary_operator(kind) => {
                self.take();
                ExprKind::Unary(Spanned { node: op, span: start }, self.cast()?)
            }
            TokenKind::Punct(punct) if let Some(direction) = step_operator(punct) => {
                self.take();
                ExprKind::Step(Spanned { node: direction, span: start }, Yields::New, self.cast()?)
            }
            TokenKind::Keyword(Keyword::Countof) => self.measure(Measure::Countof)?,
            TokenKind::Keyword(Keyword::Sizeof) => self.measure(Measure::Sizeof)?,
            TokenKind::Keyword(Keyword::Alignof) => self.measure(Measure::Alignof)?,
            TokenKind::Keyword(Keyword::VecStep) => self.measure(Measure::VecStep)?,
            TokenKind::Keyword(Keyword::VectorElements) => self.measure(Measure::VectorElements)?,
            _ if self.eat(Keyword::Extension) => return self.cast(),
            _ => {
                let primary = self.primary()?;
                return self.postfix(primary);
            }
        };
        Ok(self.finish_expr(kind, start))
    }

    /// measure: ('sizeof' | '_Alignof' | 'vec_step') (unary-expression | '(' type-name ')')
    fn measure(&mut self, measure: Measure) -> Parsed<ExprKind> {
        self.take();
        if !self.opens_type_name() {
            return Ok(ExprKind::Measure(measure, TypeOrExpr::Expr(self.nested(Self::unary)?)));
        }
        let start = self.span();
        let ty = Box::new(self.parenthesized(Self::type_name)?);
        let operand = match self.is(Punct::OpenBrace) {
            true => TypeOrExpr::Expr(self.compound_literal(ty, start)?),
            false => TypeOrExpr::Type(ty),
        };
        Ok(ExprKind::Measure(measure, operand))
    }

    /// postfix: primary ('[' expression ']' | arguments | ('.' | '->') identifier | '++' | '--')*
    fn postfix(&mut self, mut operand: ExprId) -> Parsed<ExprId> {
        while let TokenKind::Punct(punct) = self.kind() {
            let span = self.span();
            let kind = match punct {
                Punct::OpenBracket => {
                    self.take();
                    let index = self.expression()?;
                    self.expect_close(Punct::CloseBracket, span)?;
                    ExprKind::Index(operand, index)
                }
                Punct::OpenParen => ExprKind::Call(operand, self.parenthesized(Self::arguments)?),
                Punct::Dot | Punct::Arrow => {
                    self.take();
                    let op = if punct == Punct::Dot { MemberOp::Dot } else { MemberOp::Arrow };
                    ExprKind::Member(operand, Spanned { node: op, span }, self.expect_name()?)
                }
                _ if let Some(direction) = step_operator(punct) => {
                    self.take();
                    ExprKind::Step(Spanned { node: direction, span }, Yields::Old, operand)
                }
                _ => break,
            };
            operand = self.finish_expr(kind, self.ast.exprs[operand].span);
        }
        Ok(operand)
    }

    fn arguments(&mut self) -> Parsed<Box<[ExprId]>> {
        if self.is(Punct::CloseParen) {
            return Ok(Box::default());
        }
        self.separated(Self::assignment).map(Vec::into_boxed_slice)
    }

    /// Adds an expression that runs from `start` to the last token taken.
    pub(super) fn finish_expr(&mut self, kind: ExprKind, start: Span) -> ExprId {
        self.ast.exprs.alloc(Expr { kind, span: self.since(start) })
    }

    pub(super) fn error_expr(&mut self, reported: Reported) -> ExprId {
        self.ast.exprs.alloc(Expr { kind: ExprKind::Error(reported), span: self.span() })
    }
}

fn unary_operator(kind: TokenKind) -> Option<UnaryOp> {
    Some(match kind {
        TokenKind::Punct(Punct::Plus) => UnaryOp::Plus,
        TokenKind::Punct(Punct::Minus) => UnaryOp::Negate,
        TokenKind::Punct(Punct::Tilde) => UnaryOp::Complement,
        TokenKind::Punct(Punct::Bang) => UnaryOp::Not,
        TokenKind::Punct(Punct::Star) => UnaryOp::Dereference,
        TokenKind::Punct(Punct::Amp) => UnaryOp::AddressOf,
        TokenKind::Keyword(Keyword::RealPart) => UnaryOp::RealPart,
        TokenKind::Keyword(Keyword::ImaginaryPart) => UnaryOp::ImaginaryPart,
        _ => return None,
    })
}

fn step_operator(punct: Punct) -> Option<Direction> {
    match punct {
        Punct::PlusPlus => Some(Direction::Up),
        Punct::MinusMinus => Some(Direction::Down),
        _ => None,
    }
}

fn binary_operator(punct: Punct) -> Option<(BinaryOp, Precedence)> {
    use BinaryOp::{Arithmetic, Assign, Compare, CompoundAssign, Logical};
    Some(match punct {
        Punct::Comma => (BinaryOp::Comma, COMMA),
        Punct::Equal => (Assign, ASSIGNMENT),
        Punct::PlusEqual => (CompoundAssign(ArithmeticOp::Add), ASSIGNMENT),
        Punct::MinusEqual => (CompoundAssign(ArithmeticOp::Subtract), ASSIGNMENT),
        Punct::StarEqual => (CompoundAssign(ArithmeticOp::Multiply), ASSIGNMENT),
        Punct::SlashEqual => (CompoundAssign(ArithmeticOp::Divide), ASSIGNMENT),
        Punct::PercentEqual => (CompoundAssign(ArithmeticOp::Remainder), ASSIGNMENT),
        Punct::ShiftLeftEqual => (CompoundAssign(ArithmeticOp::ShiftLeft), ASSIGNMENT),
        Punct::ShiftRightEqual => (CompoundAssign(ArithmeticOp::ShiftRight), ASSIGNMENT),
        Punct::AmpEqual => (CompoundAssign(ArithmeticOp::And), ASSIGNMENT),
        Punct::PipeEqual => (CompoundAssign(ArithmeticOp::Or), ASSIGNMENT),
        Punct::CaretEqual => (CompoundAssign(ArithmeticOp::Xor), ASSIGNMENT),
        Punct::PipePipe => (Logical(LogicalOp::Or), Precedence(3)),
        Punct::AmpAmp => (Logical(LogicalOp::And), Precedence(4)),
        Punct::Pipe => (Arithmetic(ArithmeticOp::Or), Precedence(5)),
        Punct::Caret => (Arithmetic(ArithmeticOp::Xor), Precedence(6)),
        Punct::Amp => (Arithmetic(ArithmeticOp::And), Precedence(7)),
        Punct::EqualEqual => (Compare(CompareOp::Equal), Precedence(8)),
        Punct::BangEqual => (Compare(CompareOp::NotEqual), Precedence(8)),
        Punct::Less => (Compare(CompareOp::Less), Precedence(9)),
        Punct::LessEqual => (Compare(CompareOp::LessEqual), Precedence(9)),
        Punct::Greater => (Compare(CompareOp::Greater), Precedence(9)),
        Punct::GreaterEqual => (Compare(CompareOp::GreaterEqual), Precedence(9)),
        Punct::ShiftLeft => (Arithmetic(ArithmeticOp::ShiftLeft), Precedence(10)),
        Punct::ShiftRight => (Arithmetic(ArithmeticOp::ShiftRight), Precedence(10)),
        Punct::Plus => (Arithmetic(ArithmeticOp::Add), Precedence(11)),
        Punct::Minus => (Arithmetic(ArithmeticOp::Subtract), Precedence(11)),
        Punct::Star => (Arithmetic(ArithmeticOp::Multiply), Precedence(12)),
        Punct::Slash => (Arithmetic(ArithmeticOp::Divide), Precedence(12)),
        Punct::Percent => (Arithmetic(ArithmeticOp::Remainder), Precedence(12)),
        _ => return None,
    })
}

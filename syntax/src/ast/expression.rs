//! Expressions and initializers.

use amdcc_diagnostics::{Reported, Span};
use la_arena::Idx;

use super::{
    BinaryOp, Block, Declarator, Direction, Name, Spanned, Specifiers, TypeName, UnaryOp, Yields,
};
use crate::{Symbol, Token};

pub type ExprId = Idx<Expr>;

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

const _: () = assert!(size_of::<Expr>() <= 40);

#[derive(Debug)]
pub enum ExprKind {
    Name(Symbol),
    Number(Symbol),
    Character(Symbol),
    String(StringLiteral),
    Bool(bool),
    Nullptr,
    /// `__func__`
    FunctionName,
    /// GNU's `&&label`
    LabelAddress(Name),
    Parenthesized(ExprId),
    Unary(Spanned<UnaryOp>, ExprId),
    Step(Spanned<Direction>, Yields, ExprId),
    Binary(Spanned<BinaryOp>, ExprId, ExprId),
    /// GNU C lets `then` be left out.
    Conditional {
        condition: ExprId,
        question: Span,
        then: Option<ExprId>,
        otherwise: ExprId,
    },
    Call(ExprId, Box<[ExprId]>),
    Index(ExprId, ExprId),
    Member(ExprId, Spanned<MemberOp>, Name),
    /// Also an OpenCL vector literal, which only its type tells from a cast of a comma expression.
    Cast(Box<TypeName>, ExprId),
    CompoundLiteral(Box<TypeName>, Box<InitializerList>),
    Measure(Measure, TypeOrExpr),
    GenericSelection(TypeOrExpr, Box<[Association]>),
    /// `({ ... })`
    Statements(Box<Block>),
    BlockLiteral(Box<BlockLiteral>),
    Recast(Recast, ExprId, Box<TypeName>),
    ChooseExpr {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    Offsetof(Box<TypeName>, Box<[Designator]>),
    TypesCompatible(Box<TypeName>, Box<TypeName>),
    VaArg(ExprId, Box<TypeName>),
    Error(Reported),
}

/// `^int(int x) { ... }`, in which the result and the parameter list may each be left out.
#[derive(Debug)]
pub struct BlockLiteral {
    pub specifiers: Option<Specifiers>,
    pub declarator: Declarator,
    pub body: Block,
}

/// Adjacent string tokens, which make one literal.
pub type StringLiteral = Box<[Token]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberOp {
    Dot,
    Arrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Sizeof,
    Alignof,
    Countof,
    VecStep,
    VectorElements,
}

/// A builtin operator that gives a value another type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recast {
    AsType,
    BitCast,
    ConvertVector,
}

#[derive(Debug)]
pub enum TypeOrExpr {
    Type(Box<TypeName>),
    Expr(ExprId),
}

/// One choice of a `_Generic`. The default has no type.
#[derive(Debug)]
pub struct Association {
    pub ty: Option<TypeName>,
    pub span: Span,
    pub value: ExprId,
}

#[derive(Debug)]
pub enum Initializer {
    Expr(ExprId),
    List(Box<InitializerList>),
}

#[derive(Debug)]
pub struct InitializerList {
    pub entries: Vec<InitializerEntry>,
    pub span: Span,
}

#[derive(Debug)]
pub struct InitializerEntry {
    pub designators: Box<[Designator]>,
    pub value: Initializer,
}

#[derive(Clone, Copy, Debug)]
pub enum Designator {
    Field(Name),
    Index(ExprId),
    /// GNU's `[first ... last]`
    Range(ExprId, ExprId),
}

//! The syntax tree: what was written, with no name resolved and no type known.
//!
//! A part that did not parse is an `Error` node that holds the proof of its report.

mod declaration;
mod expression;
mod operator;
mod statement;

pub use declaration::*;
pub use expression::*;
pub use operator::*;
pub use statement::*;

use amdcc_diagnostics::Span;
use la_arena::Arena;

use crate::Symbol;

#[derive(Debug)]
pub struct Ast {
    pub items: Vec<Item>,
    pub exprs: Arena<Expr>,
    pub stmts: Arena<Stmt>,
}

/// What may stand at file scope.
#[derive(Debug)]
pub enum Item {
    Declaration(Declaration),
    Function(Box<FunctionDefinition>),
    StaticAssert(StaticAssert),
    Pragma(Pragma),
    Assembly(StringLiteral),
}

#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

/// A part of the tree with the place where it was written.
#[derive(Clone, Copy, Debug)]
pub struct Spanned<T> {
    pub node: T,
    pub span: Span,
}

/// A pragma that holds from where it stands.
#[derive(Clone, Copy, Debug)]
pub enum Pragma {
    Extension {
        name: Name,
        enable: bool,
    },
    /// `None` goes back to what the command line asks for.
    Contraction(Option<Contraction>),
    Pack(Spanned<Pack>),
}

/// When `a * b + c` may be computed with one rounding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contraction {
    Off,
    /// Within one expression.
    #[default]
    On,
    /// Wherever the optimizer finds it.
    Fast,
}

#[derive(Clone, Copy, Debug)]
pub enum Pack {
    /// `None` goes back to natural alignment.
    Set(Option<ExprId>),
    Push(Option<ExprId>),
    Pop,
}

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

use std::mem;

use amdcc_diagnostics::Span;
use la_arena::{Arena, Idx};

use crate::Symbol;

/// Some consecutive external declarations. An id means nothing outside its own tree.
#[derive(Debug, Default)]
pub struct Ast {
    pub items: Vec<Item>,
    pub exprs: Arena<Expr>,
    pub stmts: Arena<Stmt>,
    pub pragma_attributes: Arena<Vec<Attribute>>,
}

impl Ast {
    /// A little more than real programs need, since growing would copy each node.
    pub(crate) fn with_room_for(tokens: usize) -> Ast {
        let (exprs, stmts) =
            (Arena::with_capacity(tokens * 2 / 3), Arena::with_capacity(tokens / 8));
        Ast { exprs, stmts, ..Ast::default() }
    }

    /// For a process that will soon end: frees the large arrays, but not the many small lists.
    pub fn abandon(self) {
        self.items.into_iter().for_each(mem::forget);
        self.exprs.into_iter().for_each(mem::forget);
        self.stmts.into_iter().for_each(mem::forget);
    }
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
    Floats(FloatRules),
    Pack(Spanned<Pack>),
    Weak(Name),
    Rename {
        name: Name,
        symbol: Symbol,
    },
    /// `None` pops.
    Visibility(Spanned<Option<Name>>),
    Optimize(bool),
    /// For functions. With `pushes` they open a group, and otherwise they join the last.
    Attributes {
        pushes: bool,
        list: Idx<Vec<Attribute>>,
        span: Span,
    },
    PopAttributes(Span),
}

/// What pragmas say of floating-point arithmetic. `None` leaves a choice as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FloatRules {
    pub contraction: Option<Contraction>,
    pub reassociates: Option<bool>,
    pub uses_reciprocals: Option<bool>,
}

impl FloatRules {
    #[must_use]
    pub fn or(self, outer: FloatRules) -> FloatRules {
        FloatRules {
            contraction: self.contraction.or(outer.contraction),
            reassociates: self.reassociates.or(outer.reassociates),
            uses_reciprocals: self.uses_reciprocals.or(outer.uses_reciprocals),
        }
    }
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
    Push {
        label: Option<Symbol>,
        bytes: Option<ExprId>,
    },
    /// With a label, pops all the way to that.
    Pop {
        label: Option<Symbol>,
        bytes: Option<ExprId>,
    },
}

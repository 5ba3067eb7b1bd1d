//! Statements.

use amdcc_diagnostics::{Reported, Span};
use la_arena::Idx;

use super::{Attribute, Declaration, ExprId, Name, Pragma, Spanned, StaticAssert, StringLiteral};

pub type StmtId = Idx<Stmt>;

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// The statement's first token, or the whole of an expression statement.
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    Empty,
    Block(Block),
    Declaration(Box<Declaration>),
    StaticAssert(Box<StaticAssert>),
    Pragma(Pragma),
    /// `__label__ a, b;`
    LocalLabels(Box<[Name]>),
    Expr(ExprId),
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    Switch {
        value: ExprId,
        body: StmtId,
    },
    /// GNU C allows `case first ... last:`.
    Case {
        first: ExprId,
        last: Option<ExprId>,
        body: StmtId,
    },
    Default(StmtId),
    While {
        condition: ExprId,
        body: StmtId,
    },
    DoWhile {
        body: StmtId,
        condition: ExprId,
    },
    For {
        init: StmtId,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
    },
    Label(Name, StmtId),
    Goto(Name),
    /// GNU's `goto *address;`
    ComputedGoto(ExprId),
    Break,
    Continue,
    Return(Option<ExprId>),
    Attributed(Box<[Attribute]>, StmtId),
    LoopPragma(Box<[Spanned<LoopPragma>]>, StmtId),
    Assembly(Box<Assembly>),
    Error(Reported),
}

#[derive(Debug)]
pub struct Block {
    pub stmts: Vec<StmtId>,
    /// From brace to brace.
    pub span: Span,
    pub close: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum LoopPragma {
    Unroll,
    /// `#pragma unroll N`, in which 0 means 1.
    UnrollBy(ExprId),
    /// `#pragma clang loop unroll_count(N)`, which does not take 0.
    UnrollCount(ExprId),
    UnrollFully,
    NoUnroll,
    Switch(LoopOption, bool),
    Count(LoopOption, ExprId),
}

/// What `#pragma clang loop` can ask for besides unrolling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopOption {
    Vectorize,
    VectorWidth,
    Predicate,
    Interleave,
    InterleaveCount,
    Distribute,
    Pipeline,
    InitiationInterval,
    UnrollAndJam,
    UnrollAndJamCount,
}

#[derive(Debug)]
pub struct Assembly {
    pub text: StringLiteral,
    pub is_volatile: bool,
    /// `None` without a `:`, and then a `%` in the text is a plain character.
    pub operands: Option<AssemblyOperands>,
}

#[derive(Debug)]
pub struct AssemblyOperands {
    pub outputs: Vec<AssemblyOperand>,
    pub inputs: Vec<AssemblyOperand>,
    pub clobbers: Vec<StringLiteral>,
}

#[derive(Debug)]
pub struct AssemblyOperand {
    pub name: Option<Name>,
    pub constraint: StringLiteral,
    pub value: ExprId,
}

//! Typed statements.

use amdcc_diagnostics::Span;
use amdcc_syntax::Symbol;
use la_arena::Idx;

use super::{AssemblyId, ExprId, FloatRules, LoopOption, VariableId};

pub type StmtId = Idx<Stmt>;
pub type LabelId = Idx<Label>;

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    Empty,
    Block(Block),
    /// Statements that share the enclosing scope, such as the variables of one declaration.
    Sequence(Box<[StmtId]>),
    /// An automatic variable's declaration is reached. A jump may bypass it, unless it is a
    /// variable-length array. Unnamed variables have none.
    Declare(VariableId),
    /// A value, or a place that is not read.
    Expr(ExprId),
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    Loop(Loop),
    Switch(Box<Switch>),
    /// The target of a `goto`, or a `case` or `default` of the enclosing switch.
    Label(LabelId, StmtId),
    Goto(LabelId),
    Break,
    Continue,
    /// A function that returns void may give a void expression.
    Return(Option<ExprId>),
    Assembly(AssemblyId),
}

#[derive(Debug)]
pub struct Block {
    pub stmts: Box<[StmtId]>,
    /// From the pragmas in force here.
    pub floats: FloatRules,
    pub close: Span,
}

/// Every loop. The first clause of a `for` stands before it, in a block around both.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub test: LoopTest,
    pub condition: Option<ExprId>,
    pub step: Option<ExprId>,
    pub body: StmtId,
    pub unroll: Option<Unroll>,
    pub hints: Option<Idx<LoopHints>>,
}

/// Each option at most once, with a count, or with 1 for on and 0 for off.
pub type LoopHints = Vec<(LoopOption, u32)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopTest {
    BeforeBody,
    AfterBody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unroll {
    Enable,
    Disable,
    Full,
    /// At least 2.
    Count(u32),
}

#[derive(Debug)]
pub struct Switch {
    /// A promoted integer.
    pub value: ExprId,
    pub body: StmtId,
    /// In source order, and not overlapping.
    pub cases: Vec<Case>,
    pub default: Option<LabelId>,
}

/// The values from `first` to `last`, in the type of the switch's value.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub first: i128,
    pub last: i128,
    pub label: LabelId,
}

#[derive(Debug)]
pub struct Label {
    /// `None` for `case` and `default`.
    pub name: Option<Symbol>,
    pub span: Span,
}

impl Switch {
    /// The label that `value` leads to.
    pub(crate) fn label_for(&self, value: i128) -> Option<LabelId> {
        let case = self.cases.iter().find(|case| (case.first..=case.last).contains(&value));
        case.map(|case| case.label).or(self.default)
    }
}

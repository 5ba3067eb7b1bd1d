//! Inline assembly, with its text and constraints in LLVM's notation.

use amdcc_diagnostics::Span;
use la_arena::Idx;

use super::ExprId;

pub type AssemblyId = Idx<Assembly>;

#[derive(Debug, Default)]
pub struct Assembly {
    pub text: String,
    /// For each line of the text, the string literal in which it starts.
    pub lines: Vec<Span>,
    /// Places.
    pub outputs: Vec<AssemblyOperand>,
    pub inputs: Vec<AssemblyOperand>,
    /// The positions of the outputs that are also read, as further inputs.
    pub updated: Vec<usize>,
    pub clobbers: Vec<String>,
    pub is_volatile: bool,
}

#[derive(Debug)]
pub struct AssemblyOperand {
    pub constraint: String,
    pub expr: ExprId,
}

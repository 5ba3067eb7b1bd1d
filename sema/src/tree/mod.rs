//! The typed tree: a translation unit with every name resolved and every conversion written down.
//!
//! Code generation infers nothing. The operands of an operator have the types that it computes in,
//! an argument has its parameter's type, a condition is a `bool`, and an object is read only
//! through [`Conversion::Load`].

mod assembly;
mod declaration;
mod expression;
mod node_set;
mod statement;
mod value;
mod walk;

pub use amdcc_syntax::ast::{
    ArithmeticOp, CompareOp, Contraction, Direction, FloatRules, LogicalOp, LoopOption, Yields,
};
pub use assembly::*;
pub use declaration::*;
pub use expression::*;
pub(crate) use node_set::NodeSet;
pub use statement::*;
pub use value::*;
pub use walk::Node;

use std::sync::OnceLock;

use amdcc_syntax::{Interner, Language};
use la_arena::Arena;

use crate::types::{Field, QualType, Spelled, Types};

#[derive(Debug)]
pub struct Unit {
    pub language: Language,
    pub names: Interner,
    pub types: Types,
    /// In order of first declaration. A library function is here once it has been called.
    pub functions: Arena<Function>,
    /// In order of first declaration, parameters and locals too.
    pub variables: Arena<Variable>,
    pub exprs: Arena<Expr>,
    pub stmts: Arena<Stmt>,
    pub labels: Arena<Label>,
    pub loop_hints: Arena<LoopHints>,
    pub strings: Arena<StringData>,
    pub assemblies: Arena<Assembly>,
    /// Those of file scope, whose text is as it was written.
    pub file_assembly: Vec<AssemblyId>,
    pub aliases: Vec<Alias>,
    /// The integers that `sizeof` gave for an expression that is a pointer, in rising order.
    pub(crate) pointer_sizes: Vec<ExprId>,
    pub(crate) compiled: OnceLock<NodeSet>,
}

impl Unit {
    pub(crate) fn new(language: Language, names: Interner) -> Unit {
        Unit {
            language,
            names,
            types: Types::new(language),
            functions: Arena::new(),
            variables: Arena::new(),
            exprs: Arena::new(),
            stmts: Arena::new(),
            labels: Arena::new(),
            loop_hints: Arena::new(),
            strings: Arena::new(),
            assemblies: Arena::new(),
            file_assembly: Vec::new(),
            aliases: Vec::new(),
            pointer_sizes: Vec::new(),
            compiled: OnceLock::new(),
        }
    }

    /// How a message refers to a function. A block has no name but its symbol's.
    pub(crate) fn mention(&self, id: FunctionId) -> String {
        let function = &self.functions[id];
        match function.flags.contains(FunctionFlags::BLOCK) {
            true => "the block".to_owned(),
            false => format!("`{}`", self.names.name(function.name)),
        }
    }

    /// Empty for a variable without a name.
    pub(crate) fn variable_name(&self, id: VariableId) -> String {
        self.variables[id].name.map_or("", |name| self.names.name(name)).to_owned()
    }

    /// The field that an [`ExprKind::Member`] of `whole` stands for.
    pub(crate) fn field(&self, whole: ExprId, index: FieldIndex) -> Option<&Field> {
        self.types.record(self.exprs[whole].ty.id)?.fields().get(index.0 as usize)
    }

    /// Whether `expr` is a conversion that the program does not spell, and so adds no text.
    pub(crate) fn is_implicit(&self, expr: ExprId) -> bool {
        let Expr { ref kind, span, .. } = self.exprs[expr];
        matches!(*kind, ExprKind::Convert(_, operand) if self.exprs[operand].span == span)
    }

    pub fn spell(&self, ty: impl Into<QualType>) -> Spelled<'_> {
        Spelled { types: &self.types, names: &self.names, ty: ty.into() }
    }
}

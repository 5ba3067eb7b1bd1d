//! What an editor asks about: every name of a unit, even of one that has errors.

use amdcc_diagnostics::{SourceMap, Span};
use amdcc_syntax::ast::{self, Ast, Item, Name, StmtKind};
use amdcc_syntax::{FileRead, MacroDefinition};

use crate::tree::{FunctionId, Unit, VariableId};
use crate::types::{Field, QualType, TypeId};

#[derive(Debug)]
pub struct Index {
    /// It lacks the statements and declarations that had errors.
    pub unit: Unit,
    pub sources: SourceMap,
    /// The main file and then each header.
    pub files: Vec<FileRead>,
    pub outline: Outline,
    /// In the order of their definitions, those since undefined too.
    pub macros: Vec<MacroDefinition>,
}

/// What the typed tree does not keep.
#[derive(Debug, Default)]
pub struct Outline {
    /// Of all but functions, tags and members, which the unit lists.
    pub declarations: Vec<Declaration>,
    /// The names whose meaning takes types to tell: members, and functions where they are called.
    pub references: Vec<(Span, Entity)>,
    /// Each function definition from its name to its end, each block, and each `for` with a block.
    pub scopes: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub name: Name,
    pub entity: Entity,
    pub is_global: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Entity {
    Variable(VariableId),
    Function(FunctionId),
    Typedef(QualType),
    Enumerator {
        value: i128,
        ty: TypeId,
    },
    Field(Field),
    /// Its declaration has an error.
    Unknown,
}

pub(crate) fn scopes(ast: &Ast) -> Vec<Span> {
    let functions = ast.items.iter().filter_map(|item| match item {
        Item::Function(function) => Some(function.declarator.name?.span.to(function.body.close)),
        _ => None,
    });
    let block = |stmt: &ast::Stmt| match &stmt.kind {
        StmtKind::Block(block) => Some(block.span),
        _ => None,
    };
    let statements = ast.stmts.values().filter_map(|stmt| match stmt.kind {
        StmtKind::For { body, .. } => Some(stmt.span.to(block(&ast.stmts[body])?)),
        _ => block(stmt),
    });
    let blocks = ast.exprs.values().filter(|it| matches!(it.kind, ast::ExprKind::BlockLiteral(_)));
    functions.chain(statements).chain(blocks.map(|block| block.span)).collect()
}

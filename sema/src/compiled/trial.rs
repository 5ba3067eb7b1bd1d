//! The code that only LLVM can judge, for which a check goes on to compile the unit.

use std::cell::LazyCell;

use amdcc_builtins::{Family, Target};
use amdcc_diagnostics::Span;

use crate::tree::{Callee, Expr, ExprId, ExprKind, Function, Node, StmtKind, Unit};

impl Unit {
    /// Tells for a target whether the unit must be compiled to know that it can be.
    pub fn needs_trial(&self) -> impl Fn(&Target) -> bool {
        let always = self.compiles_assembly() || !self.labelled_intrinsic_calls().is_empty();
        // gfx6 has no flat instructions, but the optimizer may find where each pointer points.
        let has_flat = LazyCell::new(|| self.compiles_flat_accesses());
        move |target| always || target.processor().family() == Family::Gfx6 && *has_flat
    }

    /// Whether the unit has text that only the assembler can check.
    pub fn compiles_assembly(&self) -> bool {
        let mut statements =
            self.stmts.iter().filter(|(_, stmt)| matches!(stmt.kind, StmtKind::Assembly(_)));
        !self.file_assembly.is_empty()
            || !self.assemblies.is_empty()
                && statements.any(|(id, _)| self.is_compiled(Node::Stmt(id)))
    }

    /// Each `asm` label that starts with `llvm.`, and the first compiled call through it.
    pub fn labelled_intrinsic_calls(&self) -> Vec<(&str, Span)> {
        let label = |function: &Function| {
            Some(self.names.name(function.symbol.asm_label?)).filter(|it| it.starts_with("llvm."))
        };
        if !self.functions.values().any(|function| label(function).is_some()) {
            return Vec::new();
        }
        let mut calls = Vec::new();
        for (id, expr) in self.exprs.iter() {
            if let ExprKind::Call(Callee::Function(callee), _) = expr.kind
                && let Some(label) = label(&self.functions[callee])
                && self.is_compiled(Node::Expr(id))
                && calls.iter().all(|&(known, _)| known != label)
            {
                calls.push((label, expr.span));
            }
        }
        calls
    }

    /// A pointer that only becomes a descriptor's base is not read through.
    fn compiles_flat_accesses(&self) -> bool {
        let is_flat = |&pointer: &ExprId| {
            self.types.pointee(self.exprs[pointer].ty.id).is_some_and(|it| it.space.number() == 0)
        };
        let may_access = |expr: &Expr| match &expr.kind {
            ExprKind::Dereference(pointer) | ExprKind::Element { pointer, .. } => is_flat(pointer),
            ExprKind::Call(Callee::Builtin(builtin), arguments) => {
                builtin.buffer_operation().is_none() && arguments.iter().any(is_flat)
            }
            ExprKind::Call(Callee::Function(callee), arguments) => {
                self.functions[*callee].definition.is_none() && arguments.iter().any(is_flat)
            }
            ExprKind::VaArg(_) => true,
            _ => false,
        };

        self.exprs.iter().any(|(id, expr)| may_access(expr) && self.is_compiled(Node::Expr(id)))
    }
}

//! Calls that compile, and then find no symbol to link against.

use amdcc_builtins::is_intrinsic;
use amdcc_diagnostics::Diagnostic;
use rustc_hash::FxHashMap;

use crate::check::{Checker, messages};
use crate::environment::Optimization;
use crate::tree::{Callee, ExprKind, Function, FunctionFlags, FunctionId, Linkage, Node, Unit};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reference {
    Call,
    Address,
}

impl Checker<'_> {
    pub(super) fn warn_of_missing_symbols(&mut self) {
        let is_suspect = |function: &Function| {
            self.missing_intrinsic(function).is_some()
                || function.linkage == Linkage::InlineOnly
                    && (!self.is_inlined(function) || self.watch.uses.takes_function_address)
        };
        if !self.unit.functions.values().any(is_suspect) {
            return;
        }
        for (id, reference) in self.compiled_references() {
            let function = &self.unit.functions[id];
            let warning = if let Some(label) = self.missing_intrinsic(function) {
                Diagnostic::new(function.span, messages::UnknownIntrinsic { label: label.into() })
            } else if function.linkage == Linkage::InlineOnly
                && (reference == Reference::Address || !self.is_inlined(function))
            {
                self.unit.undefined_inline(id)
            } else {
                continue;
            };
            self.diagnostics.push(warning);
        }
    }

    fn missing_intrinsic(&self, function: &Function) -> Option<&str> {
        let label = self.unit.names.name(function.symbol.asm_label?);
        (label.starts_with("llvm.") && !is_intrinsic(label)).then_some(label)
    }

    /// What the optimizer then declines to inline is reported after it has run.
    fn is_inlined(&self, function: &Function) -> bool {
        let is_optimized = self.options.optimization != Optimization::None;
        !function.flags.intersects(FunctionFlags::NO_INLINE | FunctionFlags::OPT_NONE)
            && (is_optimized || function.flags.contains(FunctionFlags::ALWAYS_INLINE))
    }

    fn compiled_references(&self) -> FxHashMap<FunctionId, Reference> {
        let mut references = FxHashMap::default();
        let exprs = self.unit.exprs.iter();
        for (_, expr) in exprs.filter(|&(id, _)| self.unit.is_compiled(Node::Expr(id))) {
            let (id, reference) = match expr.kind {
                ExprKind::Call(Callee::Function(id), _) => (id, Reference::Call),
                ExprKind::Function(id) => (id, Reference::Address),
                _ => continue,
            };
            let strongest = references.entry(id).or_insert(reference);
            *strongest = reference.max(*strongest);
        }
        references
    }
}

impl Unit {
    /// The warning for an inline definition whose symbol is needed after all.
    pub fn undefined_inline(&self, id: FunctionId) -> Diagnostic {
        let Function { name, span, .. } = self.functions[id];
        Diagnostic::new(span, messages::UndefinedInline { name: self.names.name(name).to_owned() })
    }
}

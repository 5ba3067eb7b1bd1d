//! Errors that count only in code that is compiled.

use amdcc_diagnostics::{Diagnostic, Message, Span};

use super::Checker;
use crate::tree::{ExprId, Node};

impl Checker<'_> {
    pub(super) fn refuse_if_compiled(&mut self, expr: ExprId, message: impl Message) {
        self.defer(Node::Expr(expr), self.span_of(expr), message);
    }

    /// For what is good IR, but more than the back end can do.
    pub(super) fn refuse_in_machine_code(&mut self, expr: ExprId, message: impl Message) {
        if !self.stops_at_ir {
            self.refuse_if_compiled(expr, message);
        }
    }

    pub(super) fn defer(&mut self, node: Node, span: Span, message: impl Message) {
        self.deferred.push((node, Diagnostic::new(span, message)));
    }

    pub(super) fn report_deferred(&mut self) {
        if self.deferred.is_empty() {
            return;
        }
        let compiled = self.unit.compiled_nodes();
        for (node, error) in std::mem::take(&mut self.deferred) {
            if compiled.contains(&node) {
                self.diagnostics.push(error);
            }
        }
    }
}

//! Errors that count only in code that is compiled.

use amdcc_diagnostics::{Diagnostic, Message, Span};

use super::Checker;
use crate::target_view::TargetView;
use crate::tree::{ExprId, Node};

#[derive(Default)]
pub(super) struct Deferred<'a> {
    errors: Vec<(Node, Diagnostic)>,
    /// Builtin calls that may be wrong for their function's target. Finding the words for that
    /// asks much of the target, so it waits too.
    calls: Vec<(ExprId, TargetView<'a>)>,
}

impl Checker<'_> {
    pub(super) fn refuse_if_compiled(&mut self, expr: ExprId, message: impl Message) {
        self.defer(Node::Expr(expr), self.span_of(expr), message);
    }

    /// For what is good IR, but more than the back end can do.
    pub(super) fn refuse_in_machine_code(&mut self, expr: ExprId, message: impl Message) {
        if !self.options.stops_at_ir {
            self.refuse_if_compiled(expr, message);
        }
    }

    pub(super) fn defer(&mut self, node: Node, span: Span, message: impl Message) {
        self.deferred.errors.push((node, Diagnostic::new(span, message)));
    }

    pub(super) fn defer_builtin_call(&mut self, call: ExprId) {
        self.deferred.calls.push((call, self.target));
    }

    pub(super) fn report_deferred(&mut self) {
        let Deferred { errors, calls } = std::mem::take(&mut self.deferred);
        for (node, error) in errors {
            if self.unit.is_compiled(node) {
                self.diagnostics.push(error);
            }
        }
        for (call, target) in calls {
            if self.unit.is_compiled(Node::Expr(call)) {
                self.target = target;
                self.check_compiled_builtin_call(call);
            }
        }
        self.target = self.unit_target;
    }
}

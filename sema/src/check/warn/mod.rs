//! Warnings about ordinary C, under clang's names and with its defaults.
//!
//! Most are noticed where the checker has the operands in hand, at the cost of one quick test.

mod constants;
mod flow;
mod format;
mod parentheses;
mod symbols;
mod unused;

use amdcc_diagnostics::{Diagnostic, Message, Span};

pub(super) use self::unused::Uses;
use super::Checker;
use crate::gpu_lint;
use crate::tree::{ExprId, FunctionId, Node};

impl Checker<'_> {
    /// Holds a warning until the end of the function, which shows whether `expr` can be evaluated.
    /// Macros leave many a mistake in `sizeof` or behind a constant condition.
    fn warn_if_evaluated(
        &mut self,
        expr: ExprId,
        span: Span,
        message: impl Message,
    ) -> &mut Diagnostic {
        &mut self.held_warnings.push_mut((expr, Diagnostic::new(span, message))).1
    }

    /// `function` is `None` if it had an error, since its tree then lacks statements.
    pub(super) fn warn_of_function(&mut self, function: Option<FunctionId>) {
        let held = std::mem::take(&mut self.held_warnings);
        let Some(function) = function else { return };
        let Some(body) = self.unit.functions[function].definition.as_ref().map(|it| it.body) else {
            return;
        };
        if !held.is_empty() {
            let live = self.unit.live_nodes(body);
            for (_, warning) in held.into_iter().filter(|it| live.contains(&Node::Expr(it.0))) {
                self.diagnostics.push(warning);
            }
        }
        self.warn_of_flow(function, body);
    }

    pub(super) fn warn_of_unit(&mut self) {
        if self.diagnostics.has_errors() {
            return;
        }
        self.warn_of_missing_symbols();
        if self.wants_optional_warnings {
            self.warn_of_unused();
        }
        gpu_lint::lint(
            &self.unit,
            self.unit_target,
            self.sources,
            &self.pointer_sizes,
            self.diagnostics,
        );
    }
}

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

use self::unused::Uses;
use super::Checker;
use crate::tree::{ExprId, FunctionId, Node};

/// What the checker notes on its way, for the warnings that come at the end of something.
#[derive(Default)]
pub(super) struct Watch {
    /// Whether a warning that is off by default may have been turned on.
    wants_optional: bool,
    pub function: FunctionWatch,
    pub uses: Uses,
}

/// For the function being defined.
#[derive(Default)]
pub(super) struct FunctionWatch {
    /// Warnings that count if their expression can be evaluated.
    held: Vec<(ExprId, Diagnostic)>,
    /// It declares a buffer resource without a value.
    has_unset_resource: bool,
}

impl Watch {
    pub fn new(wants_optional: bool) -> Watch {
        Watch { wants_optional, ..Watch::default() }
    }
}

impl Checker<'_> {
    /// Holds a warning until the end of the function, which shows whether `expr` can be evaluated.
    /// Macros leave many a mistake in `sizeof` or behind a constant condition.
    fn warn_if_evaluated(
        &mut self,
        expr: ExprId,
        span: Span,
        message: impl Message,
    ) -> &mut Diagnostic {
        &mut self.watch.function.held.push_mut((expr, Diagnostic::new(span, message))).1
    }

    /// `function` is `None` if it had an error, since its tree then lacks statements.
    pub(super) fn warn_of_function(&mut self, function: Option<FunctionId>) {
        let FunctionWatch { held, has_unset_resource } = std::mem::take(&mut self.watch.function);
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
        if has_unset_resource || self.watch.wants_optional || self.may_lack_result(function, body) {
            self.warn_of_flow(function, body);
        }
    }

    pub(super) fn warn_of_unit(&mut self) {
        if self.diagnostics.has_errors() {
            return;
        }
        self.warn_of_missing_symbols();
        if self.watch.wants_optional {
            self.warn_of_unused();
        }
    }
}

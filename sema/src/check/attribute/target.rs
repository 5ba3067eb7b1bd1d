//! `__attribute__((target("...")))`, which changes the features of one function.

use amdcc_builtins::Feature;
use amdcc_diagnostics::Span;

use crate::check::{Checker, messages};
use crate::tree::{ExprId, FunctionFlags, FunctionId, FunctionTarget, Node, StmtId};

impl FunctionTarget {
    /// Unlike the other conflicts, this one is refused in IR too: LLVM would crash on it.
    pub(in crate::check) fn lacks_block_saves(&self) -> bool {
        let feature = Feature::BlockVgprCsr;
        self.target.has(feature) && !self.target.processor().supports(feature)
    }
}

impl Checker<'_> {
    pub(super) fn function_target(&mut self, words: &str, span: Span) -> FunctionTarget {
        let (mut target, mut conflict) = (self.unit_target.whole(), None);
        let mut words: Vec<_> = words.split(',').map(str::trim).collect();
        words.sort_by_key(|word| !word.starts_with("arch="));
        for word in words {
            match target.apply_attribute(word) {
                Ok(found) => conflict = conflict.or(found),
                Err(reason) => {
                    self.report(span, messages::TargetIgnored { reason });
                }
            }
        }
        FunctionTarget { target, conflict, span }
    }

    /// Runs `check`, which gives the body of `function`, with the features of that function.
    pub(in crate::check) fn with_target_of(
        &mut self,
        function: Option<FunctionId>,
        check: impl FnOnce(&mut Self) -> StmtId,
    ) -> StmtId {
        let Some(own) = function.and_then(|id| self.unit.functions[id].target.clone()) else {
            return check(self);
        };
        self.target = self.unit_target.changed_to(own.target);
        let body = check(self);
        self.target = self.unit_target;
        if own.lacks_block_saves() {
            let message = messages::NoBlockSaves { processor: own.target.processor().name() };
            self.defer(Node::Stmt(body), own.span, message);
        }
        body
    }

    /// A body that is always inlined must not bring along instructions that the caller lacks.
    pub(in crate::check) fn check_inlined_features(&mut self, callee: FunctionId, call: ExprId) {
        let callee = &self.unit.functions[callee];
        if !callee.flags.contains(FunctionFlags::ALWAYS_INLINE) {
            return;
        }
        let own = callee.target.as_ref().map(|own| own.target);
        if own.is_none() && self.target.is_unchanged_from(self.unit_target) {
            return;
        }
        let needed = own.unwrap_or(self.unit_target.whole()).features();
        if let Some(feature) = needed.iter().find(|&feature| !self.target.has(feature)) {
            let message = messages::InlinedFeature { name: self.name(callee.name), feature };
            self.refuse_if_compiled(call, message);
        }
    }
}

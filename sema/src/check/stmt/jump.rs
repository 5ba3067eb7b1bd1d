//! Labels and `goto` (C17 6.8.6.1).
//!
//! No jump may enter a guarded scope: that of a variable-length array, whose size would not be set,
//! or a statement expression. Guarded scopes form a tree, and a jump may only go toward its root.

use amdcc_diagnostics::Span;
use amdcc_syntax::Symbol;
use amdcc_syntax::ast::{self, Name};
use rustc_hash::FxHashMap;

use crate::check::{Checked, Checker, messages};
use crate::tree::{Label, LabelId, StmtKind};

/// The innermost guarded scope around a point, as a position in [`Jumps::guarded`].
pub(super) type Guard = Option<usize>;

#[derive(Default)]
pub(super) struct Jumps {
    labels: FxHashMap<Symbol, LabelId>,
    /// Those of `__label__` in the open blocks, which hide the function's.
    local_labels: Vec<(Symbol, LabelId)>,
    defined: FxHashMap<LabelId, Guard>,
    gotos: Vec<(LabelId, Guard, Span)>,
    /// What opened each guarded scope, and the one around it.
    guarded: Vec<(Span, Guard)>,
    current: Guard,
}

/// What to go back to at the end of a block.
pub(super) struct Mark {
    local_labels: usize,
    guard: Guard,
}

impl Jumps {
    pub fn guard(&self) -> Guard {
        self.current
    }

    pub fn defines(&self, label: LabelId) -> bool {
        self.defined.contains_key(&label)
    }

    pub fn mark(&self) -> Mark {
        Mark { local_labels: self.local_labels.len(), guard: self.current }
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.local_labels.truncate(mark.local_labels);
        self.current = mark.guard;
    }

    fn encloses(&self, outer: Guard, inner: Guard) -> bool {
        std::iter::successors(Some(inner), |guard| guard.map(|scope| self.guarded[scope].1))
            .any(|guard| guard == outer)
    }
}

impl Checker<'_> {
    /// The scope lasts to the end of the current block.
    pub(in crate::check) fn enter_guarded_scope(&mut self, opener: Span) {
        if let Some(jumps) = self.body.as_mut().map(|body| &mut body.jumps) {
            jumps.guarded.push((opener, jumps.current));
            jumps.current = Some(jumps.guarded.len() - 1);
        }
    }

    pub(super) fn declare_local_labels(&mut self, names: &[Name]) -> StmtKind {
        for name in names {
            let label = self.unit.labels.alloc(Label { name: Some(name.symbol), span: name.span });
            self.body().jumps.local_labels.push((name.symbol, label));
        }
        StmtKind::Empty
    }

    pub(super) fn label(&mut self, name: Name, body: ast::StmtId) -> Checked<StmtKind> {
        let label = self.label_named(name);
        let jumps = &mut self.body().jumps;
        let outcome = match jumps.defined.insert(label, jumps.current) {
            Some(_) => self.redefinition(name, self.unit.labels[label].span),
            None => Ok(()),
        };
        self.unit.labels[label].span = name.span;
        let body = self.stmt(body);
        outcome.map(|()| StmtKind::Label(label, body))
    }

    pub(super) fn goto(&mut self, name: Name, span: Span) -> StmtKind {
        let (label, from) = (self.label_named(name), self.body().jumps.current);
        self.goto_from(from, label, span)
    }

    pub(super) fn goto_from(&mut self, from: Guard, label: LabelId, span: Span) -> StmtKind {
        self.body().jumps.gotos.push((label, from, span));
        StmtKind::Goto(label)
    }

    pub(super) fn label_named(&mut self, name: Name) -> LabelId {
        let jumps = &self.body().jumps;
        let local = jumps
            .local_labels
            .iter()
            .rev()
            .find(|(symbol, _)| *symbol == name.symbol)
            .map(|(_, label)| label);
        local.or(jumps.labels.get(&name.symbol)).copied().unwrap_or_else(|| {
            let label = self.unit.labels.alloc(Label { name: Some(name.symbol), span: name.span });
            self.body().jumps.labels.insert(name.symbol, label);
            label
        })
    }

    pub(super) fn check_jumps(&mut self) {
        for (label, from, span) in std::mem::take(&mut self.body().jumps.gotos) {
            match self.body().jumps.defined.get(&label).copied() {
                Some(to) => drop(self.check_jump(from, to, span)),
                None => {
                    let Label { name, span } = self.unit.labels[label];
                    self.report(
                        span,
                        messages::UndefinedLabel { name: self.name(name.unwrap_or(Symbol::EMPTY)) },
                    );
                    self.body().jumps.defined.insert(label, None);
                }
            }
        }
    }

    pub(super) fn check_jump(&mut self, from: Guard, to: Guard, span: Span) -> Checked<()> {
        let jumps = &self.body().jumps;
        match to.filter(|_| !jumps.encloses(to, from)).map(|entered| jumps.guarded[entered].0) {
            Some(opener) => self.fail_with_note(
                span,
                messages::JumpIntoGuardedScope,
                opener,
                "it would skip this",
            ),
            None => Ok(()),
        }
    }
}

//! Statements, and the merging of the paths through them.

use super::store::Moment;
use super::{Jump, JumpKind, Tracer};
use crate::gpu_lint::term::{Kind, TermId, Traits};
use crate::tree::{CompareOp, ExprId, LabelId, StmtId, StmtKind, Switch};
use crate::types::TypeId;

/// A `switch` under way.
#[derive(Clone, Copy)]
pub(super) struct Dispatch<'a> {
    switch: &'a Switch,
    value: TermId,
    path: TermId,
    start: Moment,
}

impl<'a> Tracer<'a> {
    pub(super) fn statement(&mut self, stmt: StmtId) {
        self.nested(|tracer| tracer.statement_of_kind(stmt));
    }

    fn statement_of_kind(&mut self, stmt: StmtId) {
        match self.unit.stmts[stmt].kind {
            StmtKind::Block(ref block) => block.stmts.iter().for_each(|&it| self.statement(it)),
            StmtKind::Sequence(ref stmts) => stmts.iter().for_each(|&it| self.statement(it)),
            StmtKind::Label(label, inner) => {
                self.label(label);
                self.statement(inner);
            }
            _ if !self.is_live() => self.skip(stmt),
            StmtKind::Empty => {}
            StmtKind::Declare(variable) => self.declare(variable),
            StmtKind::Expr(expr) => self.evaluate(expr),
            StmtKind::If { condition, then, otherwise } => {
                let truth = self.value(condition);
                let run =
                    |arm: Option<StmtId>| move |it: &mut Self| arm.map(|arm| it.statement(arm));
                match self.branch(truth, condition, run(Some(then)), run(otherwise)) {
                    (None, _) => self.skip(then),
                    (_, None) => otherwise.into_iter().for_each(|it| self.skip(it)),
                    _ => {}
                }
            }
            StmtKind::Loop(ref repeat) => self.run_loop(stmt, repeat),
            StmtKind::Switch(ref switch) => self.switch(switch),
            StmtKind::Goto(_) => self.path = self.truth(false),
            StmtKind::Break => self.jump(JumpKind::Break),
            StmtKind::Continue => self.jump(JumpKind::Continue),
            StmtKind::Return(value) => {
                let value = value.map(|it| self.value(it));
                self.jump(JumpKind::Return(value));
            }
            StmtKind::Assembly(id) => {
                self.unit.assemblies[id].inputs.iter().for_each(|input| self.evaluate(input.expr));
                for output in &self.unit.assemblies[id].outputs {
                    let address = self.place(output.expr);
                    self.clobber(address);
                }
                self.forget_escaped();
            }
        }
    }

    /// Runs each arm that `condition` allows, and gives its result.
    pub(super) fn branch<A, B>(
        &mut self,
        condition: TermId,
        test: ExprId,
        then: impl FnOnce(&mut Self) -> A,
        otherwise: impl FnOnce(&mut Self) -> B,
    ) -> (Option<A>, Option<B>) {
        match self.terms.known(condition) {
            Some(true) => return (Some(then(self)), None),
            Some(false) => return (None, Some(otherwise(self))),
            None => {}
        }
        let (before, start, negated) =
            (self.path, self.store.now(), self.terms.not(condition, test));
        let entries = [condition, negated].map(|it| self.terms.both(before, it, test));
        self.path = entries[0];
        let (first, first_exit, firsts) = (then(self), self.path, self.store.rewind(start));
        self.path = entries[1];
        let (second, second_exit, seconds) = (otherwise(self), self.path, self.store.rewind(start));
        let exits = [first_exit, second_exit];
        let only_seconds = seconds.keys().filter(|variable| !firsts.contains_key(variable));
        for &variable in firsts.keys().chain(only_seconds) {
            let Some(old) = self.store.get(variable) else { continue };
            let [a, b] = [&firsts, &seconds].map(|arm| arm.get(&variable).copied().unwrap_or(old));
            let merged = match exits.map(|exit| self.terms.known(exit)) {
                _ if matches!(self.terms[second_exit].kind, Kind::Halted) => a,
                [Some(false), _] => b,
                [_, Some(false)] => a,
                _ => self.terms.select(condition, a, b, test),
            };
            self.store.set(variable, merged);
        }
        self.spend(firsts.len() + seconds.len());
        self.path = match exits.map(|exit| matches!(self.terms[exit].kind, Kind::Halted)) {
            _ if exits == entries => before,
            [true, false] if second_exit == entries[1] => self.vaguely(before, condition),
            [false, true] if first_exit == entries[0] => self.vaguely(before, condition),
            _ => self.terms.either(first_exit, second_exit, test),
        };
        (Some(first), Some(second))
    }

    /// Narrows `path` by a test of what `about` depends on, which no work-item passes alone.
    fn vaguely(&mut self, path: TermId, about: TermId) -> TermId {
        let expr = self.terms[about].expr;
        let test = self.terms.add(Kind::Unknown, TypeId::BOOL, expr);
        self.terms[test].traits = self.terms[about].traits;
        self.terms.both(path, test, expr)
    }

    /// Dead code that holds a label may be entered after all, and then anything may have happened.
    fn skip(&mut self, stmt: StmtId) {
        if self.unit.contains_label(stmt) {
            self.lose_track();
        }
    }

    fn lose_track(&mut self) {
        let Some(start) = self.frames.last().map(|frame| frame.start) else { return };
        let written = self.store.written_since(start);
        self.forget(&written);
        self.forget_escaped();
        self.path = self.terms.add(Kind::Unknown, TypeId::BOOL, self.nowhere);
        self.terms[self.path].traits = Traits::SAMPLED;
    }

    fn jump(&mut self, kind: JumpKind) {
        if self.is_live() {
            self.jumps.push(Jump { kind, path: self.path });
            self.path = self.truth(false);
        }
    }

    /// Removes the jumps of this kind after the first `earlier`, and tells whether there were any.
    pub(super) fn land(&mut self, earlier: usize, kind: JumpKind) -> bool {
        self.spend(self.jumps.len() - earlier);
        self.jumps.extract_if(earlier.., |jump| jump.kind == kind).count() > 0
    }

    /// The path after a loop or `switch` that began on `path`, less those that returned from it.
    pub(super) fn rejoin(&mut self, path: TermId, earlier_jumps: usize) {
        self.path = path;
        for jump in &self.jumps[earlier_jumps..] {
            let stays = self.terms.not(jump.path, self.terms[jump.path].expr);
            self.path = self.terms.both(self.path, stays, self.terms[stays].expr);
        }
    }

    fn switch(&mut self, switch: &'a Switch) {
        let (value, path) = (self.value(switch.value), self.path);
        let (start, jumps) = (self.store.now(), self.jumps.len());
        self.switches.push(Dispatch { switch, value, path, start });
        self.path = self.truth(false);
        self.statement(switch.body);
        self.switches.pop();
        let constant = self.terms.constant(value);
        let exits = self.jumps.len() - jumps + usize::from(self.is_live());
        if constant.is_none() || exits > 1 {
            let written = self.store.written_since(start);
            self.blur(&written);
        }
        let has_case =
            switch.default.is_some() || constant.is_some_and(|it| switch.label_for(it).is_some());
        if self.land(jumps, JumpKind::Break) || self.is_live() || !has_case {
            self.rejoin(path, jumps);
        }
    }

    fn label(&mut self, label: LabelId) {
        let dispatch = self.switches.last().filter(|_| self.unit.labels[label].name.is_none());
        let Some(&Dispatch { switch, value, path, start }) = dispatch else {
            return self.lose_track();
        };
        self.spend(switch.cases.len());
        if let Some(constant) = self.terms.constant(value) {
            if switch.label_for(constant) == Some(label) {
                self.path = path;
            }
            return;
        }
        let written = self.store.written_since(start);
        self.forget(&written);
        let matches = match switch.cases.iter().find(|case| case.label == label) {
            Some(case) if case.first == case.last => {
                let wanted = self.terms.number(case.first, self.terms[value].ty, switch.value);
                self.terms.compare(CompareOp::Equal, value, wanted, switch.value)
            }
            _ => self.terms.derived(value, TypeId::BOOL, switch.value),
        };
        let entry = self.terms.both(path, matches, switch.value);
        self.path = self.terms.either(self.path, entry, switch.value);
    }
}

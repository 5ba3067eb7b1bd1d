//! `switch`, `case` and `default` (C17 6.8.4.2).

use std::collections::BTreeMap;

use amdcc_diagnostics::Span;
use amdcc_syntax::ast;
use rustc_hash::FxHashSet;

use super::jump::Guard;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Case, Label, LabelId, StmtKind, Switch};
use crate::types::Integer;

pub(super) struct OpenSwitch {
    /// The type of the value, unless that was refused.
    values: Option<Integer>,
    guard: Guard,
    cases: Vec<Case>,
    /// Each case by its first value, to find those that overlap.
    by_first: BTreeMap<i128, Case>,
    default: Option<LabelId>,
}

impl Checker<'_> {
    pub(super) fn switch(&mut self, value: ast::ExprId, body: ast::StmtId) -> Checked<StmtKind> {
        let value =
            self.integer_value(value, "the value of a `switch`").map(|value| self.promoted(value));
        let values = value.ok().and_then(|value| self.types().integer(self.type_of(value)));
        let guard = self.body().jumps.guard();
        self.body().open_switches.push(OpenSwitch {
            values,
            guard,
            cases: Vec::new(),
            by_first: BTreeMap::new(),
            default: None,
        });
        let first_stmt = self.unit.stmts.len();
        let body = self.substatement(body);
        let (cases, default) = self
            .body()
            .open_switches
            .pop()
            .map(|open| (open.cases, open.default))
            .unwrap_or_default();
        let mut switch = Switch { value: value?, body, cases, default };
        if let Some(value) = self.unit.evaluate_integer(switch.value) {
            self.drop_dead_cases(&mut switch, value, first_stmt);
        }
        Ok(StmtKind::Switch(Box::new(switch)))
    }

    /// Leaves only the label that `value` leads to, so that, as in clang, what the others lead to
    /// is not compiled.
    fn drop_dead_cases(&mut self, switch: &mut Switch, value: i128, first_stmt: usize) {
        let live = switch.label_for(value);
        let own = switch.cases.drain(..).map(|case| case.label).chain(switch.default);
        let dead = FxHashSet::from_iter(own.filter(|&label| Some(label) != live));
        switch.default = live;
        for stmt in self.unit.stmts.values_mut().skip(first_stmt) {
            if let StmtKind::Label(label, inner) = stmt.kind
                && dead.contains(&label)
            {
                stmt.kind = StmtKind::Sequence(Box::new([inner]));
            }
        }
    }

    pub(super) fn case(
        &mut self,
        first: ast::ExprId,
        last: Option<ast::ExprId>,
        body: ast::StmtId,
        span: Span,
    ) -> Checked<StmtKind> {
        let label = self.add_case(first, last, span);
        let body = self.stmt(body);
        Ok(StmtKind::Label(label?, body))
    }

    pub(super) fn default(&mut self, body: ast::StmtId, span: Span) -> Checked<StmtKind> {
        let label = self.add_default(span);
        let body = self.stmt(body);
        Ok(StmtKind::Label(label?, body))
    }

    fn add_case(
        &mut self,
        first: ast::ExprId,
        last: Option<ast::ExprId>,
        keyword: Span,
    ) -> Checked<LabelId> {
        let span = self.ast.exprs[first].span;
        let first = self.folded_integer(first, "a `case` value")?;
        let last = last.map_or(Ok(first), |last| self.folded_integer(last, "a `case` value"))?;
        let label = self.unit.labels.alloc(Label { name: None, span });
        let switch = self.innermost_switch("case", keyword)?;
        let Some(values) = switch.values else { return Ok(label) };
        let case = Case { first: values.wrap(first), last: values.wrap(last), label };
        if case.first > case.last {
            return Ok(label);
        }
        if let Some((_, &earlier)) = switch
            .by_first
            .range(..=case.last)
            .next_back()
            .filter(|(_, earlier)| earlier.last >= case.first)
        {
            let message = messages::RepeatedCase { value: case.first.max(earlier.first) };
            return self.fail_with_note(
                span,
                message,
                self.unit.labels[earlier.label].span,
                "this is the first",
            );
        }
        switch.cases.push(case);
        switch.by_first.insert(case.first, case);
        Ok(label)
    }

    fn add_default(&mut self, span: Span) -> Checked<LabelId> {
        let label = self.unit.labels.alloc(Label { name: None, span });
        match *self.innermost_switch("default", span)?.default.get_or_insert(label) {
            first if first == label => Ok(label),
            first => self.fail_with_note(
                span,
                messages::RepeatedDefault,
                self.unit.labels[first].span,
                "this is the first",
            ),
        }
    }

    fn innermost_switch(&mut self, word: &'static str, span: Span) -> Checked<&mut OpenSwitch> {
        let Some(outside) = self.body().open_switches.last().map(|switch| switch.guard) else {
            return self.fail(span, messages::MisplacedStatement { word, place: "a `switch`" });
        };
        let inside = self.body().jumps.guard();
        self.check_jump(outside, inside, span)?;
        let open = &mut self.body().open_switches;
        let innermost = open.len() - 1;
        Ok(&mut open[innermost])
    }
}

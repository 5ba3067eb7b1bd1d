//! Operands that a wave shares, and barriers that a work-group shares.

use amdcc_builtins::Role;
use amdcc_diagnostics::{Diagnostic, Fix, Message};

use super::items::Scope;
use crate::gpu_lint::messages;
use crate::gpu_lint::term::{Cell, Pass, TermId, Traits};
use crate::gpu_lint::trace::{Barrier, Operand, Operation, Tracer};
use crate::tree::{CompareOp, ExprId};

impl Tracer<'_> {
    /// Whether the operand passes.
    pub(super) fn check_uniform(&mut self, operand: Operand, operation: &Operation) -> bool {
        let is_shared =
            matches!(operand.role, Some(Role::Resource | Role::ScalarOffset | Role::Destination));
        if !(is_shared || operand.uniform.is_some()) || !self.differs_in_a_wave(operand.term) {
            return true;
        }
        let (term, site) = (operand.term, operand.expr);
        match (operand.role, operand.uniform) {
            (_, Some(parameter)) => {
                self.warn_of_lanes(term, site, messages::DivergentOperand { parameter })
            }
            (Some(Role::Resource), _) => {
                self.warn_of_lanes(term, site, messages::DivergentDescriptor)
            }
            (Some(Role::Destination), _) => {
                self.warn_of_lanes(term, site, messages::DivergentDestination)
            }
            _ => {
                let fix = operation
                    .operand(Role::Offset)
                    .and_then(|offset| self.merged_offsets(offset, operand));
                let warning = self.warn_of_lanes(term, site, messages::DivergentScalarOffset);
                warning.into_iter().for_each(|it| it.fix.clone_from(&fix));
                return false;
            }
        };
        false
    }

    /// Moves the whole scalar offset into the other.
    fn merged_offsets(&self, offset: Operand, scalar: Operand) -> Option<Fix> {
        let (first, second) = (self.text_of(offset.expr)?, self.text_of(scalar.expr)?);
        let span = self.whole_span(offset.expr).to(self.whole_span(scalar.expr));
        let between =
            self.program.sources.written(span)?.strip_prefix(first)?.strip_suffix(second)?;
        (between.trim() == ",").then(|| match first {
            "0" => Fix { span, replacement: format!("{second}, 0") },
            _ => Fix { span, replacement: format!("({first}) + ({second}), 0") },
        })
    }

    fn warn_of_lanes(
        &mut self,
        term: TermId,
        site: ExprId,
        message: impl Message,
    ) -> Option<&mut Diagnostic> {
        let origin = self.terms[term].lane_origin.filter(|_| self.is_first(&message, term))?;
        let arose = self.span_of(self.terms[origin].expr);
        // A wrapper that adds the lane's part itself is at fault.
        Some(
            self.warn(origin, site, message)
                .note(arose, "the difference between lanes starts here"),
        )
    }

    /// Lanes that pass a test for equality together agree on what it tests, as in a loop that a
    /// program writes to serve one descriptor at a time.
    fn differs_in_a_wave(&mut self, term: TermId) -> bool {
        if self.terms[term].lane_origin.is_none() {
            return false;
        }
        let launch = self.launch_for(Scope::Wave, Pass::First);
        let (mut items, mut equalities) = (Vec::from_iter(0..launch.items()), Vec::new());
        for test in self.per_lane(self.tests()) {
            let cells = self.column(launch, test);
            items.retain(|&item| cells[item] != Cell::Known(0));
            equalities.extend(self.is_equality(test).then_some(cells));
        }
        let (cells, wave) = (self.column(launch, term), launch.wave as usize);
        items.chunk_by(|a, b| a / wave == b / wave).any(|lanes| {
            let are_together = |a: usize, b: usize| equalities.iter().all(|it| it[a] == it[b]);
            lanes.iter().any(|&lane| cells[lane] != cells[lanes[0]] && are_together(lane, lanes[0]))
        })
    }

    fn is_equality(&self, test: TermId) -> bool {
        matches!(self.terms.comparison(test), Some((CompareOp::Equal, ..)))
    }

    pub(super) fn check_barrier(&mut self, barrier: Barrier) {
        if self.is_judged()
            && self.check_parting(barrier, self.tests(), &[Pass::First, Pass::Last]).is_none()
        {
            self.barriers.push(barrier);
        }
    }

    /// Work-items that leave a loop apart miss the barriers of its later passes.
    pub(super) fn check_repeated_barriers(&mut self, earlier: usize, partings: Vec<TermId>) {
        let Some(&barrier) = self.barriers.get(earlier) else { return };
        for parting in partings {
            if self.check_parting(barrier, self.terms.conjuncts(parting), &[Pass::First]).is_some()
            {
                return self.barriers.truncate(earlier);
            }
        }
    }

    /// Warns if one of `tests` parts the group before another stops all of it.
    fn check_parting(
        &mut self,
        barrier: Barrier,
        tests: Vec<TermId>,
        passes: &[Pass],
    ) -> Option<()> {
        let mut tests = self.per_lane(tests);
        tests.retain(|&test| {
            !(barrier.is_raw && self.terms[test].traits.contains(Traits::PER_WAVE))
        });
        let test = passes.iter().find_map(|&pass| {
            let launch = self.launch_for(Scope::Group, pass);
            let columns = tests.iter().map(|&test| (test, self.column(launch, test)));
            let mut reached =
                columns.take_while(|(_, cells)| cells.iter().any(|&it| it != Cell::Known(0)));
            // In a last pass, only the loop's counter has its real value.
            let counts = |cell: &Cell| pass == Pass::First || cell.known().is_some();
            reached.find(|(_, cells)| {
                cells.iter().any(|it| *it != cells[0]) && cells.iter().all(counts)
            })
        });
        let (test, _) = test?;
        if self.is_first(&messages::DivergentBarrier, test) {
            let [tested, arose] =
                [test, self.terms[test].lane_origin?].map(|it| self.span_of(self.terms[it].expr));
            let mut callers = self.frames.iter().filter(|frame| test < frame.first_term);
            let blamed = callers.find_map(|frame| frame.call).unwrap_or(barrier.call);
            self.warn_at(blamed, barrier.call, messages::DivergentBarrier)
                .note(tested, "they part at this test")
                .note(arose, "the difference between work-items starts here");
        }
        Some(())
    }

    fn per_lane(&mut self, mut tests: Vec<TermId>) -> Vec<TermId> {
        self.spend(tests.len());
        tests.retain(|&test| self.terms[test].lane_origin.is_some());
        tests
    }
}

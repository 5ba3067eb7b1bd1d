//! Finds GPU code that compiles and then misbehaves. docs/gpu-warnings.md lists the warnings.
//!
//! Each function that the unit exports and that uses the GPU's own features is run once on
//! symbolic values, through its wrappers, and short rules look at what reaches each instruction.
//! A false warning costs more than a missed one, so what cannot be followed counts as harmless.

mod lds_total;
pub(crate) mod messages;
mod repeats;
mod rules;
mod survey;
mod term;
mod trace;

use amdcc_diagnostics::{Diagnostics, SourceMap};
use rustc_hash::FxHashSet;

use self::survey::Survey;
use self::trace::Tracer;
use crate::target_view::TargetView;
use crate::tree::{FunctionId, Unit};

struct Program<'a> {
    unit: &'a Unit,
    target: TargetView<'a>,
    sources: &'a SourceMap,
    survey: Survey<'a>,
}

/// The work that is left, which keeps the whole analysis linear in the unit's size.
struct Allowance {
    steps: usize,
    /// Values of single work-items.
    cells: usize,
    /// Expressions in functions that are entered again. The first time is free.
    repeats: usize,
    entered: FxHashSet<FunctionId>,
}

pub(crate) fn lint(
    unit: &Unit,
    target: TargetView,
    sources: &SourceMap,
    diagnostics: &mut Diagnostics,
) {
    // After an error the tree lacks statements.
    if diagnostics.has_errors() {
        return;
    }
    let program = Program { unit, target, sources, survey: Survey::new(unit) };
    let mut found = lds_total::check(&program);
    let (mut allowance, mut seen) = (Allowance::new(unit.exprs.len()), FxHashSet::default());
    for (root, expr) in program.survey.roots() {
        let warnings =
            Tracer::trace(&program, root, expr, &mut allowance, rules::judge).into_iter();
        found.extend(warnings.filter(|it| seen.insert((it.code, it.span.map(|it| it.start)))));
    }
    repeats::remove(&mut found, diagnostics);
    for warning in found {
        diagnostics.push(warning);
    }
}

impl Allowance {
    fn new(size: usize) -> Allowance {
        Allowance {
            steps: 500_000 + 16 * size,
            cells: 1_000_000 + 16 * size,
            repeats: 50_000 + size,
            entered: FxHashSet::default(),
        }
    }

    fn admits(&mut self, function: FunctionId, cost: usize) -> bool {
        self.entered.insert(function)
            || self.repeats.checked_sub(cost).map(|left| self.repeats = left).is_some()
    }
}

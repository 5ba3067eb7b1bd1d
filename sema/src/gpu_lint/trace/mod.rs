//! Runs a function once on terms, stepping into the functions that it calls.
//!
//! Both arms of a branch are run and then merged, unless the condition is a constant. A loop's body
//! is run once. An observer is shown each [`Event`] on the way.

mod builtin;
mod call;
mod event;
mod expression;
mod launch;
mod library;
mod loops;
mod place;
mod statement;
mod store;

use amdcc_diagnostics::{Code, Diagnostic};
use rustc_hash::FxHashSet;

pub(super) use self::builtin::{Argument, Operand, Operation};
pub(super) use self::event::{Event, Observer};
use self::store::{Moment, Store};
use super::term::{Kind, Samples, TermId, Terms};
use super::{Allowance, Program};
use crate::target_view::TargetView;
use crate::tree::{CompareOp, ExprId, FunctionId, LaunchAttributes, Unit, VariableId};
use crate::types::TypeId;

/// Expressions and statements inside each other, through calls too.
const MAX_DEPTH: u32 = 2000;

pub(super) struct Tracer<'a> {
    pub program: &'a Program<'a>,
    pub unit: &'a Unit,
    pub target: TargetView<'a>,
    pub launch: LaunchAttributes,
    /// How many axes the function has asked for a local id along. It may count on a size of 1 along
    /// the others.
    pub dimensions: u8,
    /// The size of work-group that the function seems to be written for.
    pub implied_width: Option<u32>,
    pub terms: Terms<'a>,
    pub samples: Samples,
    /// The calls under way, outermost first, and the function being traced before them.
    pub frames: Vec<Frame>,
    /// When the innermost function gets here.
    pub path: TermId,
    pub warnings: Vec<Diagnostic>,
    /// The causes that have had their one warning.
    pub reported: FxHashSet<(Code, TermId)>,
    /// The variables that have had theirs.
    pub faulted: FxHashSet<VariableId>,
    /// The constants that a `?:` with a constant condition gave.
    pub picked: FxHashSet<TermId>,
    /// The latest operand of `*` or `/` to be evaluated.
    pub factor: Option<ExprId>,
    /// The barriers of the loops under way, by where to report them.
    pub barriers: Vec<Barrier>,
    /// Stands for a value that no expression gave.
    nowhere: ExprId,
    store: Store,
    /// The jumps whose targets have not been reached.
    jumps: Vec<Jump>,
    switches: Vec<statement::Dispatch<'a>>,
    /// The values of [`ExprKind::Evaluated`](crate::tree::ExprKind::Evaluated).
    bound: Vec<(ExprId, TermId)>,
    allowance: &'a mut Allowance,
    observer: Observer,
    depth: u32,
}

pub(super) struct Frame {
    pub function: FunctionId,
    /// `None` for the function being traced.
    pub call: Option<ExprId>,
    pub arguments: Vec<(ExprId, TermId)>,
    /// Any earlier term is a caller's.
    pub first_term: TermId,
    pub callers_path: TermId,
    start: Moment,
}

#[derive(Clone, Copy)]
pub(super) struct Barrier {
    pub call: ExprId,
    /// It counts waves, so a program may let whole waves pass it by.
    pub is_raw: bool,
}

#[derive(Clone, Copy)]
struct Jump {
    kind: JumpKind,
    path: TermId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum JumpKind {
    Break,
    Continue,
    Return(Option<TermId>),
}

impl<'a> Tracer<'a> {
    /// The warnings that `observer` has for `root`, whose arguments are unknown.
    pub fn trace(
        program: &'a Program<'a>,
        root: FunctionId,
        nowhere: ExprId,
        allowance: &'a mut Allowance,
        observer: Observer,
    ) -> Vec<Diagnostic> {
        let (unit, function) = (program.unit, &program.unit.functions[root]);
        let mut terms = Terms::new(unit);
        let mut tracer = Tracer {
            program,
            unit,
            target: function
                .target
                .as_ref()
                .map_or(program.target, |it| program.target.changed_to(it.target)),
            launch: function.launch,
            dimensions: 1,
            implied_width: None,
            picked: FxHashSet::default(),
            factor: None,
            path: terms.number(1, TypeId::BOOL, nowhere),
            terms,
            samples: Samples::new(allowance.cells),
            frames: Vec::new(),
            warnings: Vec::new(),
            reported: FxHashSet::default(),
            faulted: FxHashSet::default(),
            barriers: Vec::new(),
            nowhere,
            store: Store::default(),
            jumps: Vec::new(),
            switches: Vec::new(),
            bound: Vec::new(),
            allowance,
            observer,
            depth: 0,
        };
        tracer.run_function(root, None, Vec::new());
        tracer.allowance.cells = tracer.samples.allowance;
        tracer.allowance.steps = tracer.allowance.steps.saturating_sub(tracer.terms.len());
        tracer.warnings
    }

    /// Whether the current path can run, and all before it was traced.
    pub fn is_live(&self) -> bool {
        self.terms.known(self.path) != Some(false) && !self.has_given_up()
    }

    /// The tests that lead here, those of the callers first.
    pub fn tests(&self) -> Vec<TermId> {
        let paths = self.frames.iter().map(|frame| frame.callers_path).chain([self.path]);
        paths.flat_map(|path| self.terms.conjuncts(path)).collect()
    }

    /// The highest value of `term` that passes the tests that lead here.
    pub fn highest(&self, term: TermId) -> i128 {
        let (terms, wanted) = (&self.terms, self.terms.unconverted(term));
        let bounds = self.tests().into_iter().filter_map(|test| {
            let (lesser, greater, gap) = match terms.comparison(test)? {
                (CompareOp::Less, a, b) => (a, b, 1),
                (CompareOp::LessEqual, a, b) => (a, b, 0),
                (CompareOp::Greater, a, b) => (b, a, 1),
                (CompareOp::GreaterEqual, a, b) => (b, a, 0),
                _ => return None,
            };
            (terms.unconverted(lesser) == wanted).then(|| terms[greater].range.high - gap)
        });
        bounds.fold(terms[term].range.high, i128::min)
    }

    pub fn type_of(&self, expr: ExprId) -> TypeId {
        self.unit.exprs[expr].ty.id
    }

    /// Counts work that makes no terms.
    pub fn spend(&mut self, steps: usize) {
        self.allowance.steps = self.allowance.steps.saturating_sub(steps);
    }

    /// What has been skipped once may have changed anything, so this lasts for the whole function.
    fn has_given_up(&self) -> bool {
        self.depth > MAX_DEPTH || self.terms.len() >= self.allowance.steps
    }

    /// Runs a step that may call itself, unless the tracer has given up.
    fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.depth += 1;
        if self.has_given_up() {
            return None;
        }
        self.spend(1);
        let result = step(self);
        self.depth -= u32::from(!self.has_given_up());
        Some(result)
    }

    fn unknown(&mut self, expr: ExprId) -> TermId {
        self.terms.add(Kind::Unknown, self.type_of(expr), expr)
    }

    fn truth(&mut self, value: bool) -> TermId {
        self.terms.number(value.into(), TypeId::BOOL, self.nowhere)
    }

    fn blur(&mut self, variables: &[VariableId]) {
        self.change(variables, |terms, old| terms.blurred(old));
    }

    /// For what may have been overwritten with anything.
    fn forget(&mut self, variables: &[VariableId]) {
        for &variable in variables {
            let ty = self.unit.variables[variable].ty;
            if !ty.is_const() {
                let unknown = self.terms.add(Kind::Unknown, ty.id, self.nowhere);
                self.store.set(variable, unknown);
            }
        }
    }

    fn forget_escaped(&mut self) {
        self.forget(&self.store.escaped.clone());
    }

    fn change(
        &mut self,
        variables: &[VariableId],
        mut change: impl FnMut(&mut Terms, TermId) -> TermId,
    ) {
        self.spend(variables.len());
        for &variable in variables {
            if let Some(old) = self.store.get(variable) {
                let new = self.terms.map_pieces(old, &mut change);
                self.store.set(variable, new);
            }
        }
    }
}

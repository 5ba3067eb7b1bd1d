//! The known alignment of pointers, buffer resources and integers. It is never overstated.
//!
//! Each value has a [`Rule`] that gives its alignment from those of others. Loops make the rules
//! circular, so a question first gathers all that it depends on, supposes each to be as aligned as
//! can be, and then lowers them until every rule holds. Nothing recurses, an alignment can fall
//! only 31 times, and answers are kept, so the work is linear in the values visited.

mod rules;

use std::collections::hash_map::Entry;

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{Function, Layout, Value};
use rustc_hash::FxHashMap;

use super::Alignment;
use super::assumptions::{Assumed, Assumptions};
use super::stack::Slot;

pub(crate) struct KnownAlignment<'m> {
    layout: Layout<'m>,
    assumptions: Assumptions<'m>,
    answers: FxHashMap<Question<'m>, Alignment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Question<'m> {
    function: Function<'m>,
    subject: Subject<'m>,
    part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Subject<'m> {
    /// A value, at a place where these assumptions hold.
    Value(Value<'m>, Assumed),
    /// Whatever a part of an `alloca` holds.
    Contents(Slot<'m>),
    /// Any of the function's own resources.
    AnyBase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Part {
    /// An integer, an address, or the base of a resource or of a fat pointer.
    LowBits,
    /// The stride of a resource.
    Stride,
}

/// The greater of `floor` and what `combine` makes of `start` and the terms.
struct Rule<'m> {
    floor: Alignment,
    start: Alignment,
    combine: fn(Alignment, Alignment) -> Alignment,
    terms: Vec<Term<'m>>,
}

/// The answer to a question, shifted to the left by some bits.
type Term<'m> = (Question<'m>, i8);

impl<'m> KnownAlignment<'m> {
    pub(crate) fn new(module: &'m Module) -> KnownAlignment<'m> {
        let (layout, assumptions) = (Layout::of(module), Assumptions::new(module));
        KnownAlignment { layout, assumptions, answers: FxHashMap::default() }
    }

    /// The alignment of `value` as the instruction `at` sees it. For a resource or a fat pointer,
    /// that of its base.
    pub(crate) fn of(&mut self, value: Value<'m>, at: Value<'m>) -> Alignment {
        self.solve(self.question(Part::LowBits, value, at))
    }

    pub(crate) fn of_stride(&mut self, resource: Value<'m>, at: Value<'m>) -> Alignment {
        self.solve(self.question(Part::Stride, resource, at))
    }

    fn question(&self, part: Part, value: Value<'m>, at: Value<'m>) -> Question<'m> {
        let function = at.function().expect("`at` is an instruction");
        Question { function, subject: Subject::Value(value, self.assumptions.at(at)), part }
    }

    fn solve(&mut self, root: Question<'m>) -> Alignment {
        let mut rules = Vec::new();
        let mut readers = FxHashMap::<Question, Vec<usize>>::default();
        let mut unseen = vec![root];
        while let Some(question) = unseen.pop() {
            let Entry::Vacant(answer) = self.answers.entry(question) else { continue };
            answer.insert(Alignment::MAX);
            let rule = self.rule(question);
            for &(term, _) in &rule.terms {
                readers.entry(term).or_default().push(rules.len());
                unseen.push(term);
            }
            rules.push((question, rule));
        }

        let mut stale = Vec::from_iter(0..rules.len());
        while let Some(index) = stale.pop() {
            let (question, rule) = &rules[index];
            let terms = rule.terms.iter().map(|(term, shift)| self.answers[term].shifted(*shift));
            let answer = terms.fold(rule.start, rule.combine).max(rule.floor);
            if self.answers.insert(*question, answer) != Some(answer) {
                stale.extend(readers.get(question).into_iter().flatten());
            }
        }
        self.answers[&root]
    }
}

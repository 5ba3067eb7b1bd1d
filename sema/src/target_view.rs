//! The target as a check sees it: only through questions.
//!
//! One check can stand for several targets. Each question is put to all of them, and those that
//! answer differently from the first drop out. The rest would have been checked step for step
//! alike, so they share its diagnostics. Ask no more than the check needs: whether a size fits
//! parts fewer targets than what the limit is.

use std::cell::RefCell;

use amdcc_builtins::{Feature, Requirement, Target};

#[derive(Clone, Copy)]
pub(crate) struct TargetView<'a> {
    own: Target,
    others: Option<&'a OtherTargets>,
}

pub(crate) struct OtherTargets {
    alike: RefCell<Vec<Target>>,
    /// Those that dropped out, grouped by the question and their answer to it.
    unlike: RefCell<Vec<Vec<Target>>>,
}

impl<'a> TargetView<'a> {
    pub fn new(own: Target, others: Option<&'a OtherTargets>) -> TargetView<'a> {
        TargetView { own, others }
    }

    /// `question` may be called for many targets, so it must have no effects.
    pub fn ask<T: PartialEq>(self, question: impl Fn(&Target) -> T) -> T {
        let answer = question(&self.own);
        if let Some(others) = self.others {
            others.keep_those_that_give(&answer, question);
        }
        answer
    }

    /// Like [`ask`](Self::ask), for what the check depends on without needing the answer here.
    pub fn depend_on<T: PartialEq>(self, question: impl Fn(&Target) -> T) {
        if self.others.is_some() {
            self.ask(question);
        }
    }

    pub fn has(self, feature: Feature) -> bool {
        self.ask(|target| target.has(feature))
    }

    pub fn meets(self, requirement: Requirement) -> bool {
        self.ask(|target| requirement.is_met_by(target.features()))
    }

    /// What a message calls the processor. Where several are checked, they share the message.
    pub fn name(self) -> &'static str {
        if self.others.is_some() { "the processor" } else { self.own.cpu_name() }
    }

    /// No other target is alike after this.
    pub fn whole(self) -> Target {
        self.ask(|&target| target)
    }

    /// `changed` was made from [`whole`](Self::whole).
    pub fn changed_to(self, changed: Target) -> TargetView<'a> {
        TargetView { own: changed, ..self }
    }

    pub fn is_unchanged_from(self, other: TargetView) -> bool {
        self.own == other.own
    }
}

impl OtherTargets {
    pub fn new(targets: Vec<Target>) -> OtherTargets {
        OtherTargets { alike: targets.into(), unlike: RefCell::default() }
    }

    pub fn into_unlike(self) -> Vec<Vec<Target>> {
        self.unlike.into_inner()
    }

    fn keep_those_that_give<T: PartialEq>(&self, wanted: &T, question: impl Fn(&Target) -> T) {
        let mut groups: Vec<(T, Vec<Target>)> = Vec::new();
        self.alike.borrow_mut().retain(|&target| {
            let answer = question(&target);
            if answer == *wanted {
                return true;
            }
            match groups.iter_mut().find(|(given, _)| *given == answer) {
                Some((_, group)) => group.push(target),
                None => groups.push((answer, vec![target])),
            }
            false
        });
        self.unlike.borrow_mut().extend(groups.into_iter().map(|(_, group)| group));
    }
}

//! What the preprocessor asks of the rest: `__has_builtin` and its relatives, and which macros vary.

use std::cell::RefCell;

use amdcc_builtins::{Builtin, Target};
use amdcc_syntax::{Capabilities, ConditionOutcome, Interner, Keyword, Preprocessed};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::check::{attribute_is_known, is_function_builtin};
use crate::environment::{has_blocks, target_macros};
use crate::target_view::TargetView;

pub(crate) struct Answers<'a> {
    options: &'a Options,
    target: TargetView<'a>,
    /// Of each target, if the check stands for several.
    macros: FxHashMap<Target, Vec<(String, String)>>,
}

impl<'a> Answers<'a> {
    pub fn new(options: &'a Options, target: TargetView<'a>) -> Answers<'a> {
        let targets =
            options.other_targets.iter().flat_map(|it| it.iter().chain([&options.target]));
        let macros = targets.map(|it| (*it, target_macros(options.preprocessor.language, it)));
        Answers { options, target, macros: macros.collect() }
    }

    pub fn depend_on_used_macros(&self, preprocessed: &Preprocessed, names: &Interner) {
        let is_used = |(name, _): &&(String, String)| preprocessed.has_used(name, names);
        self.target.depend_on(|it| Vec::from_iter(self.macros[it].iter().filter(is_used)));
    }
}

impl Capabilities for Answers<'_> {
    fn has_builtin(&self, name: &str) -> bool {
        match Builtin::from_name(name) {
            Some(builtin) => self.target.meets(builtin.requires()),
            None if name.starts_with("__builtin_") => {
                Keyword::all(self.options.preprocessor.language).any(|(word, _)| word == name)
            }
            None => is_function_builtin(name, self.options, self.target),
        }
    }

    fn has_attribute(&self, name: &str) -> bool {
        attribute_is_known(name)
    }

    /// The standard attributes have the dates of C23 6.7.13.
    fn c_attribute_version(&self, scope: Option<&str>, name: &str) -> u32 {
        match (scope, name) {
            (None, "deprecated") => 201904,
            (None, "fallthrough") => 201910,
            (None, "nodiscard") => 202003,
            (None, "maybe_unused") => 202106,
            (None, "noreturn" | "_Noreturn") => 202202,
            (Some("gnu" | "clang"), _) => attribute_is_known(name).into(),
            _ => 0,
        }
    }

    fn has_warning(&self, name: &str) -> bool {
        (self.options.is_warning)(name)
    }

    fn has_blocks(&self) -> bool {
        self.target.ask(|it| has_blocks(self.options.preprocessor.language, it))
    }

    fn varying_macros(&self) -> Vec<String> {
        self.macros.values().flatten().map(|(name, _)| name.clone()).collect()
    }

    fn note_condition(
        &self,
        names: &[String],
        outcome: &mut dyn FnMut(&[bool]) -> ConditionOutcome,
    ) {
        let outcome = RefCell::new(outcome);
        self.target.depend_on(|target| {
            let is_defined = |name| self.macros[target].iter().any(|(own, _)| own == name);
            outcome.borrow_mut()(&Vec::from_iter(names.iter().map(is_defined)))
        });
    }
}

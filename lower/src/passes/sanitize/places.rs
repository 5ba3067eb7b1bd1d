//! Decides which objects move to global memory, and says why the others do not.

use amdcc_builtins::{Family, Os, Target};
use amdcc_llvm::ir::{Call, Value};
use rustc_hash::FxHashMap;

use super::Sanitizer;
use super::object::{self, Key, Object};
use super::survey::{LdsAccess, Survey};
use crate::Finding;
use crate::messages::StaysInLds;
use crate::spaces::LDS;

/// From the freest to the most bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    Global,
    /// Its pointers may be changed, as long as each access gets the real one.
    Lds,
    /// In LDS, and its pointers go where no change would be undone.
    Exposed,
}

pub(super) struct Places<'m> {
    default: Place,
    bound: FxHashMap<Key<'m>, Place>,
    warnings: Vec<Finding>,
}

impl<'m> Places<'m> {
    pub fn decide(
        survey: &Survey<'m>,
        target: &Target,
        mode: Sanitizer,
        findings: &mut Vec<Finding>,
    ) -> Places<'m> {
        let default = if mode == Sanitizer::Address { Place::Global } else { Place::Lds };
        let mut places = Places { default, bound: FxHashMap::default(), warnings: Vec::new() };
        places.keep_for_instructions(survey);
        places.keep_exposed(survey);
        places.keep_on_old_processors(survey, target);
        findings.append(&mut places.warnings);
        places
    }

    pub fn of(&self, object: Object<'m>) -> Place {
        self.bound.get(&object.key()).copied().unwrap_or(self.default)
    }

    pub fn is_moved(&self, object: Object<'m>) -> bool {
        self.of(object) == Place::Global
    }

    fn keep_for_instructions(&mut self, survey: &Survey<'m>) {
        for LdsAccess { access, targets, .. } in &survey.accesses {
            if let Some(call) = access.instruction.as_call()
                && access.space() == Some(LDS)
                && !access.takes_any_space()
            {
                let reason = format!("{} works only there", describe(call));
                targets.iter().for_each(|&it| self.keep(it, Place::Lds, call.value(), &reason));
            }
        }
    }

    fn keep_exposed(&mut self, survey: &Survey<'m>) {
        for &(call, object) in &survey.leaks {
            let reason = format!("{} may get its address", describe(call));
            self.keep(object, Place::Exposed, call.value(), &reason);
        }
        for &object in &survey.objects {
            // A kernel's own code is not shared, although the variables that it names may be.
            let is_shared = |user: &Value| {
                user.function()
                    .is_some_and(|it| survey.shared.contains(&it) && survey.covered.contains(&it))
            };
            if let Some(user) = object.value.users().find(is_shared) {
                let reason = "a kernel that is not sanitized also uses it here";
                self.keep(object, Place::Exposed, user, reason);
            } else if object::is_in_initializer(object.value) {
                self.keep(object, Place::Exposed, object.value, "an initializer holds its address");
            }
        }
    }

    /// These reach global memory with buffer instructions, and LLVM 22 crashes on those when the
    /// address comes from LDS. ROCm runs on none of them.
    fn keep_on_old_processors(&mut self, survey: &Survey<'m>, target: &Target) {
        let reason = match target.processor().family() {
            Family::Gfx6 => "nothing is moved on gfx6",
            Family::Gfx7 if target.triple().os() != Os::AmdHsa => {
                "on gfx7 only the HSA triple can move it"
            }
            _ => return,
        };
        for kernel in &survey.kernels {
            kernel
                .objects
                .iter()
                .for_each(|&it| self.keep(it, Place::Lds, kernel.function.start(), reason));
        }
    }

    fn keep(&mut self, object: Object<'m>, place: Place, at: Value<'m>, reason: &str) {
        if self.is_moved(object) {
            let message = StaysInLds { object: object.name(), reason: reason.to_owned() };
            self.warnings.push(Finding::new(at.position(), message));
        }
        self.bound.insert(object.key(), self.of(object).max(place));
    }
}

fn describe(call: Call) -> String {
    match call.callee() {
        Some(callee) => {
            format!("`{}`", amdcc_builtins::library::Symbol::parse(&callee.base_name()).name)
        }
        None if call.is_inline_assembly() => "inline assembly".to_owned(),
        None => "a function of another module".to_owned(),
    }
}

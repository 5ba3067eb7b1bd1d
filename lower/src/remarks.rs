//! Which passes' remarks are wanted.
//!
//! A pass declares a remark as `Remark("its-name", ..)` for what it did, and as
//! `Missed("its-name-missed", ..)` for what it could not do, and records all that it has.

use std::collections::BTreeSet;
use std::str::FromStr;

use amdcc_diagnostics::{Code, Level};
use regex_lite::Regex;

use crate::messages::UnknownPass;
use crate::{CODES, Finding};

#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// `-Rpass`
    pub passed: Option<PassPattern>,
    /// `-Rpass-missed`
    pub missed: Option<PassPattern>,
}

/// A regular expression. As in clang, it picks a pass if it matches any part of its name.
#[derive(Clone, Debug)]
pub struct PassPattern(Regex);

impl Remarks {
    pub fn any(&self) -> bool {
        self.passed.is_some() || self.missed.is_some()
    }

    /// Whether this is the code of a remark that no flag asks for.
    pub(crate) fn hides(&self, code: Code) -> bool {
        let pattern = if code.level == Level::Missed { &self.missed } else { &self.passed };
        pass_of(code).is_some_and(|pass| !pattern.as_ref().is_some_and(|it| it.0.is_match(pass)))
    }

    /// Silence would read as a pass having nothing to say.
    pub(crate) fn unmatched_patterns(&self) -> Vec<Finding> {
        let unmatched = |PassPattern(pattern): &PassPattern| {
            let passes: BTreeSet<_> = CODES.iter().copied().filter_map(pass_of).collect();
            (!passes.iter().any(|pass| pattern.is_match(pass))).then(|| {
                let passes = Vec::from_iter(passes).join("`, `");
                Finding::new(None, UnknownPass { pattern: pattern.to_string(), passes })
            })
        };
        self.passed.iter().chain(&self.missed).filter_map(unmatched).collect()
    }
}

impl FromStr for PassPattern {
    type Err = regex_lite::Error;

    fn from_str(text: &str) -> Result<PassPattern, Self::Err> {
        Regex::new(text).map(PassPattern)
    }
}

fn pass_of(code: Code) -> Option<&'static str> {
    match code.level {
        Level::Remark => Some(code.name),
        Level::Missed => Some(code.name.trim_end_matches("-missed")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_flag_picks_its_own_kind_by_part_of_the_name() {
        let remarks = Remarks { passed: "roll|^in".parse().ok(), missed: "line$".parse().ok() };
        let shows = |name, level| !remarks.hides(Code { name, level });
        assert!(shows("unroll", Level::Remark) && shows("inline-missed", Level::Missed));
        assert!(!shows("sink", Level::Remark) && !shows("unroll-missed", Level::Missed));
        assert!(shows("sink", Level::Warning));
    }
}

//! The features that a builtin needs, and the processors that have them.

use std::fmt;

use super::FEATURE_SETS;
use super::constraint::listed;
use crate::pool::Run;
use crate::{Feature, FeatureSet, Processor};

/// A condition on target features: all those of at least one alternative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requirement(pub(super) Run);

impl Requirement {
    pub fn is_met_by(self, features: FeatureSet) -> bool {
        self.alternatives().iter().any(|&needed| features.contains_all(needed))
    }

    /// The first alternative that `processor` meets, or would meet with other flags.
    pub fn attainable_on(self, processor: Processor) -> Option<FeatureSet> {
        let supported = |set: &FeatureSet| set.iter().all(|feature| processor.supports(feature));
        self.alternatives().iter().copied().find(supported)
    }

    /// What a target with `features` lacks for it, such as "`a` and `b`, or `c`".
    pub fn missing_from(self, features: FeatureSet) -> String {
        let missing = |set: &FeatureSet| {
            let absent = set.iter().filter(|&feature| !features.contains(feature));
            absent.map(|feature: Feature| format!("`{feature}`")).collect::<Vec<_>>().join(" and ")
        };
        self.alternatives().iter().map(missing).collect::<Vec<_>>().join(", or ")
    }

    /// The processors that can meet it, by families and ranges: "gfx8 to gfx908, gfx90c and gfx10".
    pub fn processors(self) -> Option<String> {
        let mut all: Vec<_> =
            Processor::all().filter(|processor| !processor.is_generic()).collect();
        all.sort_by_key(|processor| (processor.family(), processor.name()));
        let is_able = |processor: &Processor| self.attainable_on(*processor).is_some();
        let name = |processor: &Processor| {
            let mut family = all.iter().filter(|other| other.family() == processor.family());
            match family.all(is_able) {
                true => format!("gfx{}", processor.family() as u8),
                false => processor.name().to_owned(),
            }
        };
        let mut parts = Vec::new();
        for run in all.split(|processor| !is_able(processor)) {
            let mut names: Vec<_> = run.iter().map(name).collect();
            names.dedup();
            match &names[..] {
                [first, _, .., last] => parts.push(format!("{first} to {last}")),
                _ => parts.extend(names),
            }
        }
        (!parts.is_empty()).then(|| listed(&parts, "and"))
    }

    fn alternatives(self) -> &'static [FeatureSet] {
        self.0.of(&FEATURE_SETS)
    }
}

/// Writes a phrase such as "`a` and `b`, or `c`".
impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.missing_from(FeatureSet::default()))
    }
}

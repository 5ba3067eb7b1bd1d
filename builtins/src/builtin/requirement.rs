//! The features and the runtime that a builtin needs, and the processors that have them.

use std::fmt;

use super::FEATURE_SETS;
use crate::pool::Run;
use crate::{CodeObjectVersion, Feature, FeatureSet, Os, Processor, Target};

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

    /// The processors that can meet it, if there are any.
    pub fn processors(self) -> Option<String> {
        Processor::describe(|processor| self.attainable_on(processor).is_some())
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

/// When a builtin reads the dispatch packet or the queue, which only HSA and Mesa give a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HsaUse {
    Always,
    InCodeObject4,
}

impl HsaUse {
    pub(super) fn is_met_by(self, target: &Target) -> bool {
        matches!(target.triple().os(), Os::AmdHsa | Os::Mesa3d)
            || self == HsaUse::InCodeObject4
                && target.code_object_version() != CodeObjectVersion::V4
    }
}

//! The features that a builtin needs, and the values that its constant arguments may have.

use std::fmt;

use super::{ALLOWED_VALUES, FEATURE_SETS};
use crate::pool::Run;
use crate::{Feature, FeatureSet};

/// A condition on target features: all those of at least one alternative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requirement(pub(super) Run);

impl Requirement {
    pub fn is_met_by(self, features: FeatureSet) -> bool {
        self.alternatives().iter().any(|&needed| features.contains_all(needed))
    }

    fn alternatives(self) -> &'static [FeatureSet] {
        self.0.of(&FEATURE_SETS)
    }
}

/// Writes a phrase for a message, such as "`a` and `b`, or `c`".
impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |feature: Feature| format!("`{feature}`");
        let all = |set: &FeatureSet| set.iter().map(quoted).collect::<Vec<_>>().join(" and ");
        f.write_str(&self.alternatives().iter().map(all).collect::<Vec<_>>().join(", or "))
    }
}

/// The values that a constant argument may have, after conversion to the parameter's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant {
    Any,
    OneOf(AllowedValues),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AllowedValues(pub(super) Run);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AllowedValue {
    pub value: i64,
    pub requires: Requirement,
}

impl Constant {
    pub fn allows(self, value: i64, features: FeatureSet) -> bool {
        match self {
            Constant::Any => true,
            Constant::OneOf(values) => values.available(features).any(|allowed| allowed == value),
        }
    }
}

impl AllowedValues {
    /// The values that some processor takes.
    pub fn all(self) -> &'static [AllowedValue] {
        self.0.of(&ALLOWED_VALUES)
    }

    /// The values that a target with `features` takes.
    pub fn available(self, features: FeatureSet) -> impl Iterator<Item = i64> {
        let met = self.all().iter().filter(move |allowed| allowed.requires.is_met_by(features));
        met.map(|allowed| allowed.value)
    }
}

//! Target features and sets of them.

use std::fmt;

include!(concat!(env!("OUT_DIR"), "/features.rs"));

/// What a flag may do with a feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FeatureKind {
    /// A group of instructions, which no flag changes.
    Fixed,
    /// Fixed, and left out of the feature string.
    Implied,
    /// A setting that some processors have.
    Mode,
    /// A setting that every processor takes.
    Switch,
}

impl Feature {
    pub fn from_name(name: &str) -> Option<Feature> {
        let index = FEATURES.binary_search_by_key(&name, |&(name, _)| name).ok()?;
        Some(Feature::ALL[index])
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        FEATURES.iter().map(|&(name, _)| name)
    }

    pub fn name(self) -> &'static str {
        FEATURES[self as usize].0
    }

    pub(super) fn kind(self) -> FeatureKind {
        FEATURES[self as usize].1
    }

    pub(super) fn other_wave_size(self) -> Option<Feature> {
        match self {
            Feature::Wavefrontsize32 => Some(Feature::Wavefrontsize64),
            Feature::Wavefrontsize64 => Some(Feature::Wavefrontsize32),
            _ => None,
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FeatureSet(u128);

impl FeatureSet {
    pub(crate) const fn from_bits(bits: u128) -> FeatureSet {
        FeatureSet(bits)
    }

    pub fn contains(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    pub(crate) fn contains_all(self, other: FeatureSet) -> bool {
        self.0 & other.0 == other.0
    }

    /// The members, sorted by name.
    pub fn iter(self) -> impl Iterator<Item = Feature> {
        Feature::ALL.iter().copied().filter(move |&feature| self.contains(feature))
    }

    pub(super) fn set(&mut self, feature: Feature, member: bool) {
        self.0 = self.0 & !(1 << feature as u32) | u128::from(member) << feature as u32;
    }
}

impl fmt::Debug for FeatureSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

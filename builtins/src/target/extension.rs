//! OpenCL C extensions and optional features. A version is a number such as 120 for OpenCL C 1.2.

use std::fmt;

use super::feature::FeatureSet;

include!(concat!(env!("OUT_DIR"), "/extensions.rs"));

struct Row {
    name: &'static str,
    since: u16,
    core: Option<u16>,
    pragma: bool,
    advertised: bool,
    requires: FeatureSet,
}

impl Extension {
    pub fn from_name(name: &str) -> Option<Extension> {
        Extension::ALL.iter().copied().find(|extension| extension.name() == name)
    }

    /// The name, which is also that of its predefined macro.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// Whether `version` has this as a core or optional core feature, which no pragma switches.
    pub fn is_core(self, version: u16) -> bool {
        self.row().core.is_some_and(|core| version >= core)
    }

    pub(super) fn exists_in(self, version: u16) -> bool {
        version >= self.row().since
    }

    /// Whether `#pragma OPENCL EXTENSION` takes this name.
    pub fn has_pragma(self) -> bool {
        self.row().pragma
    }

    fn row(self) -> &'static Row {
        &EXTENSIONS[self as usize]
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ExtensionSet(u64);

impl ExtensionSet {
    pub(crate) const fn from_bits(bits: u64) -> ExtensionSet {
        ExtensionSet(bits)
    }

    pub(super) fn advertised(version: u16, features: FeatureSet) -> ExtensionSet {
        let offered = |row: &Row| {
            row.advertised && version >= row.since && features.contains_all(row.requires)
        };
        Extension::ALL.iter().copied().filter(|extension| offered(extension.row())).collect()
    }

    pub fn contains(self, extension: Extension) -> bool {
        self.0 >> extension as u32 & 1 != 0
    }

    pub(crate) fn contains_all(self, other: ExtensionSet) -> bool {
        self.0 & other.0 == other.0
    }

    pub(crate) fn intersects(self, other: ExtensionSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn insert(&mut self, extension: Extension) {
        self.0 |= 1 << extension as u32;
    }

    pub fn remove(&mut self, extension: Extension) {
        self.0 &= !(1 << extension as u32);
    }

    pub fn iter(self) -> impl Iterator<Item = Extension> {
        Extension::ALL.iter().copied().filter(move |&extension| self.contains(extension))
    }
}

impl FromIterator<Extension> for ExtensionSet {
    fn from_iter<I: IntoIterator<Item = Extension>>(extensions: I) -> ExtensionSet {
        let mut set = ExtensionSet::default();
        extensions.into_iter().for_each(|extension| set.insert(extension));
        set
    }
}

impl fmt::Debug for ExtensionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

//! The amdgcn processors.

use std::fmt;

use super::feature::{Feature, FeatureKind, FeatureSet};
use crate::listed;

include!(concat!(env!("OUT_DIR"), "/processors.rs"));

/// A processor; an alias such as `verde` gives the same value as its `gfx` name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Processor(u8);

struct Row {
    name: &'static str,
    elf_number: u8,
    family: Family,
    lds_bytes: u32,
    fast_fmaf: bool,
    wgp_mode: bool,
    extra_vgprs: bool,
    features: FeatureSet,
    modes: FeatureSet,
}

/// A major version of the instruction set. Its discriminant is the version's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    Gfx6 = 6,
    Gfx7,
    Gfx8,
    Gfx9,
    Gfx10,
    Gfx11,
    Gfx12,
}

impl Processor {
    pub fn from_name(name: &str) -> Option<Processor> {
        Self::lookup(name).map(|(_, processor)| processor)
    }

    /// The one that `EF_AMDGPU_MACH` in an object's flags stands for.
    pub fn from_elf_number(number: u8) -> Option<Processor> {
        Processor::all().find(|processor| processor.row().elf_number == number)
    }

    pub(super) fn lookup(name: &str) -> Option<(&'static str, Processor)> {
        NAMES.iter().copied().find(|&(known, _)| known == name)
    }

    /// Every processor once, oldest family first.
    pub fn all() -> impl Iterator<Item = Processor> {
        (0..PROCESSORS.len() as u8).map(Processor)
    }

    /// Those that are not [generic](Self::is_generic).
    pub fn real() -> impl Iterator<Item = Processor> {
        Processor::all().filter(|processor| !processor.is_generic())
    }

    /// A set of real processors by families and ranges: "gfx8 to gfx908, gfx90c and gfx10".
    pub fn describe(is_member: impl Fn(Processor) -> bool) -> Option<String> {
        let mut all: Vec<_> = Processor::real().collect();
        all.sort_by_key(|processor| (processor.family(), processor.name()));
        let name = |processor: &Processor| {
            let mut family = all.iter().filter(|other| other.family() == processor.family());
            match family.all(|&other| is_member(other)) {
                true => format!("gfx{}", processor.family() as u8),
                false => processor.name().to_owned(),
            }
        };
        let mut parts = Vec::new();
        for run in all.split(|&processor| !is_member(processor)) {
            let mut names: Vec<_> = run.iter().map(name).collect();
            names.dedup();
            match &names[..] {
                [first, _, .., last] => parts.push(format!("{first} to {last}")),
                _ => parts.extend(names),
            }
        }
        (!parts.is_empty()).then(|| listed(&parts, "and"))
    }

    /// Every accepted name, aliases included.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(|&(name, _)| name)
    }

    /// The canonical name, which starts with `gfx`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn family(self) -> Family {
        self.row().family
    }

    /// Whether this stands for what several processors share, as `gfx11-generic` does.
    pub fn is_generic(self) -> bool {
        self.name().ends_with("-generic")
    }

    /// The most work-group memory that one work-group can use.
    pub fn lds_bytes(self) -> u32 {
        self.row().lds_bytes
    }

    /// Whether `fma` on `float` is as fast as a multiply and an add. On `double` it always is.
    pub fn has_fast_fmaf(self) -> bool {
        self.row().fast_fmaf
    }

    /// The features that are on when no flag says otherwise, the default wave size among them.
    pub fn features(self) -> FeatureSet {
        self.row().features
    }

    /// Whether `feature` is on by default or can be turned on.
    pub fn supports(self, feature: Feature) -> bool {
        feature.kind() == FeatureKind::Switch
            || self.features().contains(feature)
            || self.row().modes.contains(feature)
    }

    /// Whether a work-group may by default spread over the two compute units of a pair.
    pub(super) fn has_wgp_mode(self) -> bool {
        self.row().wgp_mode
    }

    /// Whether its register file is half as large again as its family's usual one.
    pub(super) fn has_extra_vgprs(self) -> bool {
        self.row().extra_vgprs
    }

    fn row(self) -> &'static Row {
        &PROCESSORS[usize::from(self.0)]
    }
}

impl fmt::Display for Processor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Processor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

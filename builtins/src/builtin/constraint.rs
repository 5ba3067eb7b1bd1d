//! The values that constant arguments may have, and the address spaces that pointers may reach.

use std::fmt;

use super::{Requirement, TERMS};
use crate::pool::{Run, Text};
use crate::{AddressSpace, FeatureSet, listed};

/// What is asked of a constant argument, after its conversion to the parameter's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    /// Any other value cannot be compiled.
    pub must: Values,
    /// Any other value compiles, but not to what it says.
    pub should: Values,
    /// The width of the instruction's field, which keeps a larger value's low bits.
    pub bits: Option<u8>,
    /// Whether anything that folds will do, and not only an integer constant expression.
    pub folds: bool,
    /// Whether a wrong value is an error even in code that is never compiled.
    pub always: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Literal<'a> {
    Integer(i64),
    String(&'a str),
}

/// The union of some terms, or with none, every value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Values(pub(super) Run);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub set: ValueSet,
    pub requires: Requirement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueSet {
    /// Both ends are members.
    Range(i64, i64),
    /// The 32-bit words that have only these bits set.
    Bits(u32),
    /// The numbers with at most this many bits set.
    FewBits(u32),
    Name(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(pub(super) Text);

impl Values {
    pub fn contains(self, value: Literal, features: FeatureSet) -> bool {
        self.terms().is_empty() || self.sets(features).any(|set| set.contains(value))
    }

    /// The terms for all processors.
    pub fn terms(self) -> &'static [Term] {
        self.0.of(&TERMS)
    }

    /// The sets that a target with `features` takes.
    pub fn sets(self, features: FeatureSet) -> impl Iterator<Item = ValueSet> {
        let met = self.terms().iter().filter(move |term| term.requires.is_met_by(features));
        met.map(|term| term.set)
    }

    /// Those sets as a phrase, such as "1, 2 or 4".
    pub fn describe(self, features: FeatureSet) -> String {
        listed(&Vec::from_iter(self.sets(features).map(|set| set.to_string())), "or")
    }
}

impl ValueSet {
    pub fn contains(self, value: Literal) -> bool {
        match (self, value) {
            (ValueSet::Range(first, last), Literal::Integer(n)) => (first..=last).contains(&n),
            (ValueSet::Bits(mask), Literal::Integer(n)) => n as u32 & !mask == 0,
            (ValueSet::FewBits(most), Literal::Integer(n)) => n.count_ones() <= most,
            (ValueSet::Name(name), Literal::String(text)) => name.get() == text,
            _ => false,
        }
    }
}

impl Name {
    pub fn get(self) -> &'static str {
        self.0.get()
    }
}

/// Large numbers are encodings, which read better in hexadecimal.
impl fmt::Display for Literal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Literal::Integer(n @ -254..=254) => write!(f, "{n}"),
            Literal::Integer(n @ ..0) => write!(f, "-{:#x}", n.unsigned_abs()),
            Literal::Integer(n) => write!(f, "{n:#x}"),
            Literal::String(text) => write!(f, "{text:?}"),
        }
    }
}

impl fmt::Display for ValueSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            ValueSet::Range(first, last) if first == last => Literal::Integer(first).fmt(f),
            ValueSet::Range(first, last) => {
                write!(f, "{} to {}", Literal::Integer(first), Literal::Integer(last))
            }
            ValueSet::Bits(mask) if mask.count_ones() > u32::BITS / 2 => {
                write!(f, "a mask without {:#x}", !mask)
            }
            ValueSet::Bits(mask) => write!(f, "a mask within {mask:#x}"),
            ValueSet::FewBits(1) => f.write_str("a mask of one bit"),
            ValueSet::FewBits(most) => write!(f, "a mask of up to {most} bits"),
            ValueSet::Name(name) => Literal::String(name.get()).fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spaces(pub(super) u8);

impl Spaces {
    pub fn contains(self, number: u8) -> bool {
        self.0.unbounded_shr(number.into()) & 1 != 0
    }
}

/// Writes a phrase such as "`global` or `generic`".
impl fmt::Display for Spaces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let members = AddressSpace::ALL.into_iter().filter(|&space| self.contains(space as u8));
        let names: Vec<_> = members.map(|space| format!("`{}`", space.qualifier())).collect();
        f.write_str(&listed(&names, "or"))
    }
}

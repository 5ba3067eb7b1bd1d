//! The OpenCL C library: the rows of `tables/opencl/`, expanded to concrete overloads at build time.

mod expansion;
mod symbol;

use std::fmt;

pub use self::expansion::*;
pub use self::symbol::Symbol;
use self::{Axial::*, Packing::*, Rounding::*};
use crate::pool::{NameIndex, Run, Text};
use crate::types::{Type, TypeId};
use crate::{AtomicOperation::*, AtomicUpdate::*, ExtensionSet, Target};

include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// The function with this name in any version of the language.
pub fn function(name: &str) -> Option<LibraryFunction> {
    Some(LibraryFunction(INDEX.candidate(name))).filter(|function| function.name() == name)
}

pub fn functions() -> impl Iterator<Item = LibraryFunction> {
    (0..FUNCTIONS.len() as u16).map(LibraryFunction)
}

/// A name in the library, with all its overloads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LibraryFunction(u16);

struct Row {
    name: Text,
    form: Form,
    attribute: Option<Attribute>,
    collective: Option<Group>,
    expansion: Option<Expansion>,
    overloads: Run,
}

/// How a call is checked and which symbol it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// By overload resolution, under a mangled name.
    Overloaded,
    /// Variadic after its format string, and not mangled.
    Printf,
    /// `to_global` and its kin. The result points to the argument's pointee type in the address
    /// space of the overload's result.
    AddressSpaceCast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    /// Touches no memory.
    Const,
    /// Writes no memory.
    Pure,
    /// Must be reached by a group's work-items together.
    Convergent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    WorkGroup,
    SubGroup,
}

/// One signature of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overload {
    result: TypeId,
    parameters: Run,
    /// An index into `CONDITIONS`.
    condition: u8,
}

struct Condition {
    since: u16,
    requires: ExtensionSet,
    unless: ExtensionSet,
}

impl LibraryFunction {
    pub fn name(self) -> &'static str {
        self.row().name.get()
    }

    pub fn form(self) -> Form {
        self.row().form
    }

    pub fn attribute(self) -> Option<Attribute> {
        self.row().attribute
    }

    /// The work-items that must all make the call together.
    pub fn collective(self) -> Option<Group> {
        self.row().collective
    }

    /// What it does, if it has an expansion for some target.
    pub fn operation(self) -> Option<Expansion> {
        self.row().expansion
    }

    /// `None` if a call of it stays a call.
    pub fn expansion(self, target: &Target) -> Option<Expansion> {
        self.operation().filter(|expansion| expansion.suits(target))
    }

    /// The overloads in OpenCL C `version`, a number such as 120. With none, the name is free.
    pub fn overloads(
        self,
        version: u16,
        extensions: ExtensionSet,
    ) -> impl Iterator<Item = Overload> + Clone {
        self.row().overloads.of(&OVERLOADS).iter().copied().filter(move |overload| {
            let condition = &CONDITIONS[usize::from(overload.condition)];
            version >= condition.since
                && extensions.contains_all(condition.requires)
                && !extensions.intersects(condition.unless)
        })
    }

    fn row(self) -> &'static Row {
        &FUNCTIONS[usize::from(self.0)]
    }
}

impl Overload {
    pub fn result(self) -> Type {
        self.result.get()
    }

    pub fn parameters(self) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.parameters.of(&PARAMETERS).iter().map(|ty| ty.get())
    }
}

impl fmt::Debug for LibraryFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

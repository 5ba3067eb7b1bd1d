//! The `__builtin_*` functions: the rows of `builtins.def.toml` and `tables/generic.toml`.
//!
//! A row says all there is to know about a builtin, so nothing needs to look at its name.

mod amdgpu;
mod atomic;
mod buffer;
mod constraint;
mod generic;
mod lowering;
mod meaning;
mod requirement;
mod signature;
mod unsupported;

use std::fmt;

pub use amdgpu::{Amdgpu, Update};
pub use atomic::{
    Atomic, AtomicFamily, AtomicOperation, AtomicParameter, AtomicUpdate, MemoryOrder,
};
pub use buffer::BufferOperation;
pub use constraint::{Constant, Literal, Name, Spaces, Term, ValueSet, Values};
pub use generic::{
    Aligning, Checked, Custom, Domain, Fold, Lanewise, Reduction, Relation, Scan, Sizing,
    SourceFact, Special,
};
pub use lowering::{Argument, FixedType, Intrinsic, Lowering, Slot};
pub use meaning::{Effect, Role};
pub use requirement::{HsaUse, Requirement};
pub use signature::{Last, Parameter, Prototype, Typing};
pub use unsupported::is_unsupported_builtin;

use crate::pool::{NameIndex, Run, Text};
use crate::types::TypeId;
use crate::{FeatureSet, Target};

include!(concat!(env!("OUT_DIR"), "/builtins.rs"));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Builtin(u16);

struct Row {
    name: Text,
    topic: Text,
    doc: Text,
    typing: Typing,
    requires: Requirement,
    hsa: Option<HsaUse>,
    counterparts: Run,
    buffer: Option<BufferOperation>,
    effect: Option<Effect>,
    fold: Option<Fold>,
    lowering: Lowering,
    noreturn: bool,
    library: bool,
    runs: bool,
}

impl Builtin {
    pub fn from_name(name: &str) -> Option<Builtin> {
        // Each call and declaration asks, and few are of a reserved name.
        let candidate = name.starts_with("__").then(|| Builtin(INDEX.candidate(name)));
        candidate.filter(|builtin| builtin.name() == name)
    }

    /// Every builtin, in the tables' order.
    pub fn all() -> impl Iterator<Item = Builtin> {
        (0..BUILTINS.len() as u16).map(Builtin)
    }

    pub fn name(self) -> &'static str {
        self.row().name.get()
    }

    /// The title of its section in the tables.
    pub fn topic(self) -> &'static str {
        self.row().topic.get()
    }

    /// One sentence on what it does.
    pub fn doc(self) -> &'static str {
        self.row().doc.get()
    }

    pub fn typing(self) -> Typing {
        self.row().typing
    }

    /// The target features without which it cannot be called.
    pub fn requires(self) -> Requirement {
        self.row().requires
    }

    pub fn hsa_use(self) -> Option<HsaUse> {
        self.row().hsa
    }

    /// Whether the runtime that the target's triple names supplies what it reads.
    pub fn suits_runtime(self, target: &Target) -> bool {
        self.row().hsa.is_none_or(|it| it.is_met_by(target))
    }

    /// The builtin that comes closest to this one among those of a target with `features`.
    pub fn counterpart(self, features: FeatureSet) -> Option<Builtin> {
        let mut others = self.row().counterparts.of(&COUNTERPARTS).iter().copied();
        others.find(|other| other.requires().is_met_by(features))
    }

    /// What it does with a buffer resource. If anything, each parameter has a [`Role`].
    pub fn buffer_operation(self) -> Option<BufferOperation> {
        self.row().buffer
    }

    pub fn effect(self) -> Option<Effect> {
        self.row().effect
    }

    /// How a call with constant arguments is evaluated in a constant expression.
    pub fn fold(self) -> Option<Fold> {
        self.row().fold
    }

    pub fn lowering(self) -> Lowering {
        self.row().lowering
    }

    pub fn is_noreturn(self) -> bool {
        self.row().noreturn
    }

    /// Whether the C library has it under the name without `__builtin_`, unless it is a half form.
    pub fn is_in_c_library(self) -> bool {
        self.row().library
    }

    /// Whether `amdcc run` can run it.
    pub fn runs(self) -> bool {
        self.row().runs
    }

    fn row(self) -> &'static Row {
        &BUILTINS[usize::from(self.0)]
    }
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

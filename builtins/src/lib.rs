//! Internal to amdcc: the tables of builtins, processors and the OpenCL C library.
//!
//! The build script turns `builtins.def.toml` and the files under `tables/` into statics, and this
//! crate reads them.

mod builtin;
mod descriptor;
mod intrinsic_name;
pub mod library;
mod pool;
pub mod printf;
mod target;
mod types;

pub use builtin::listed;
pub use builtin::{
    Aligning, Atomic, AtomicFamily, AtomicOperation, AtomicParameter, AtomicUpdate, Checked,
    Domain, Lanewise, MemoryOrder, Reduction, Relation, Scan, Sizing, SourceFact,
    is_unsupported_builtin,
};
pub use builtin::{
    Amdgpu, Argument, BufferOperation, Builtin, Constant, Custom, Effect, FixedType, Fold, HsaUse,
    Intrinsic, Last, Literal, Lowering, Name, Parameter, Prototype, Requirement, Role, Slot, Space,
    Spaces, Special, Term, Typing, Update, ValueSet, Values,
};
pub use descriptor::{
    BufferAccess, Descriptor, DescriptorLayout, FlagsProblem, FlagsVerdict, Swizzle, Unbound,
    is_usual_flags_word,
};
pub use descriptor::{FieldName, NamedField};
pub use intrinsic_name::is_intrinsic;
pub use target::ComputeUnit;
pub use target::{
    CodeObjectVersion, Extension, ExtensionSet, Family, Feature, FeatureSet, Os, Processor, Target,
    TargetError, Triple, WaitCounts, WaveSize, cache_policy_name,
};
pub use types::{AddressSpace, ImageAccess, ImageKind, NamedType, Pointer, Scalar, Type};

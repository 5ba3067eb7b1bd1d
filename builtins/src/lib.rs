//! Internal to amdcc: the tables of builtins, processors and the OpenCL C library.
//!
//! The build script turns the TOML files under `tables/` into statics; this crate reads them.

mod target;

pub use target::{
    CodeObjectVersion, Extension, ExtensionSet, Family, Feature, FeatureSet, Os, Processor, Target,
    TargetError, Triple, WaveSize,
};

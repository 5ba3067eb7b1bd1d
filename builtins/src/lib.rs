//! Internal to amdcc: the tables of builtins, processors and the OpenCL C library.
//!
//! The build script turns `builtins.def.toml` and the files under `tables/` into statics, and this
//! crate reads them.

mod builtin;
mod descriptor;
mod intrinsic_name;
pub mod library;
mod phrase;
mod pool;
pub mod printf;
mod target;
mod types;

pub use builtin::*;
pub use descriptor::*;
pub use intrinsic_name::is_intrinsic;
pub use phrase::listed;
pub use target::*;
pub use types::{AddressSpace, ImageAccess, ImageKind, NamedType, Pointer, Scalar, Type};

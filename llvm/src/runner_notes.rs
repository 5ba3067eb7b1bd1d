//! The names under which the compiler leaves in IR what only the runner needs to know.

/// An attribute of a kernel that has been sanitized, which also keeps it from being so again.
pub const SANITIZED: &str = "amdcc-sanitized";

/// An attribute of a kernel: what `llvm.amdgcn.groupstaticsize` gives in it.
pub const STATIC_LDS: &str = "amdcc-static-lds";

/// Metadata of a kernel: the names of the LDS objects that were moved to global memory, in order.
pub const MOVED_LDS_NAMES: &str = "amdcc.lds.names";

/// An attribute of a declaration whose first parameter is unsigned in the source.
pub const UNSIGNED: &str = "amdcc-unsigned";

//! What the buffer builtins do, and the intrinsics that older code calls in their place.

use super::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferOperation {
    /// Builds a resource.
    Make,
    Load,
    Store,
    Atomic,
    /// Copies from the buffer to work-group memory.
    LoadToLds,
}

impl BufferOperation {
    /// The operation of the raw or struct buffer intrinsic with this full name, and the roles of
    /// its parameters.
    pub fn of_intrinsic(name: &str) -> Option<(BufferOperation, Vec<Role>)> {
        use Role::*;
        let (form, action) = name.strip_prefix("llvm.amdgcn.")?.split_once(".buffer.")?;
        let index: &[_] = match form.strip_suffix(".ptr").unwrap_or(form) {
            "make" => return Some((Self::Make, vec![Base, Stride, NumRecords, Flags])),
            "raw" => &[],
            "struct" => &[Index],
            _ => return None,
        };
        let (operation, leading, immediate): (_, &[_], &[_]) = match action.split('.').next()? {
            "load" if action.starts_with("load.lds") => {
                (Self::LoadToLds, &[Resource, Destination, Size], &[ImmediateOffset])
            }
            "load" => (Self::Load, &[Resource], &[]),
            "store" => (Self::Store, &[Data, Resource], &[]),
            "atomic" if action.contains("cmpswap") => (Self::Atomic, &[Data, Data, Resource], &[]),
            "atomic" => (Self::Atomic, &[Data, Resource], &[]),
            _ => return None,
        };
        Some((operation, [leading, index, &[Offset, ScalarOffset], immediate, &[Aux]].concat()))
    }
}

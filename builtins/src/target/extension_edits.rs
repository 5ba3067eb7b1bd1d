//! What `-cl-ext` adds to a processor's extensions, and takes from them.

use super::{Extension, ExtensionSet, TargetError};

/// How the names begin for which clang declares functions or constants, and amdcc does not.
const UNSUPPORTED: [&str; 9] = [
    "cl_intel_",
    "cl_ext_float_atomics",
    "cl_khr_extended_bit_ops",
    "cl_khr_integer_dot_product",
    "cl_khr_kernel_clock",
    "cl_khr_subgroup_",
    "__opencl_c_ext_",
    "__opencl_c_integer_dot_product",
    "__opencl_c_kernel_clock",
];

/// In OpenCL C 3.0, each first one needs the second.
const NEEDS: [(Extension, Extension); 9] = {
    use Extension::*;
    [
        (OpenclCReadWriteImages, OpenclCImages),
        (OpenclC3dImageWrites, OpenclCImages),
        (OpenclCPipes, OpenclCGenericAddressSpace),
        (OpenclCDeviceEnqueue, OpenclCGenericAddressSpace),
        (OpenclCDeviceEnqueue, OpenclCProgramScopeGlobalVariables),
        (OpenclCFp64, ClKhrFp64),
        (ClKhrFp64, OpenclCFp64),
        (OpenclC3dImageWrites, ClKhr3dImageWrites),
        (ClKhr3dImageWrites, OpenclC3dImageWrites),
    ]
};

/// What is both added and removed was removed later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct ExtensionEdits {
    added: ExtensionSet,
    removed: ExtensionSet,
}

impl ExtensionEdits {
    /// Like clang, this passes over unknown names: runtimes list the host's extensions too.
    pub fn add(&mut self, edit: &str) -> Result<(), TargetError> {
        let (name, is_on) = match edit.strip_prefix('-') {
            Some(name) => (name, false),
            None => (edit.strip_prefix('+').unwrap_or(edit), true),
        };
        if is_on && UNSUPPORTED.iter().any(|start| name.starts_with(start)) {
            return Err(TargetError::UnsupportedExtension(name.to_owned()));
        }
        for &extension in Extension::ALL.iter().filter(|it| name == "all" || name == it.name()) {
            if is_on {
                self.added.insert(extension);
                self.removed.remove(extension);
            } else if extension != Extension::OpenclCInt64 {
                self.removed.insert(extension);
            }
        }
        Ok(())
    }

    pub fn apply(self, mut extensions: ExtensionSet, version: u16) -> ExtensionSet {
        self.added.iter().filter(|it| it.exists_in(version)).for_each(|it| extensions.insert(it));
        self.removed.iter().for_each(|it| extensions.remove(it));
        extensions
    }
}

impl ExtensionSet {
    /// Refuses a choice of optional features that OpenCL C 3.0 does not allow.
    pub fn check_dependencies(self) -> Result<(), TargetError> {
        match NEEDS.into_iter().find(|&(own, needed)| self.contains(own) && !self.contains(needed))
        {
            Some((own, needed)) => Err(TargetError::ExtensionNeedsOther(own, needed)),
            None => Ok(()),
        }
    }
}

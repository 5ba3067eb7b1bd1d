//! What the language version, the target's extensions and the pragmas so far allow.

use amdcc_builtins::{Extension, ExtensionSet};
use amdcc_syntax::{ClVersion, Language};

use crate::Options;
use crate::target_view::TargetView;
use crate::types::AddressSpace;

pub(super) struct Dialect {
    pub language: Language,
    pub single_precision_constants: bool,
    /// The names of C's library are reserved for it.
    pub has_c_library: bool,
    /// Empty in C.
    pub supported: ExtensionSet,
    /// By `#pragma OPENCL EXTENSION`.
    pub enabled: ExtensionSet,
}

impl Dialect {
    pub fn new(options: &Options, target: TargetView) -> Dialect {
        let language = options.preprocessor.language;
        let mut supported = match language {
            Language::OpenCl(version) => target.ask(|it| it.extensions(version.number())),
            Language::C { .. } => ExtensionSet::default(),
        };
        // OpenCL C 3.0 has the same functions as a feature.
        if supported.contains(Extension::OpenclCSubgroups) {
            supported.insert(Extension::ClKhrSubgroups);
        }
        Dialect {
            language,
            single_precision_constants: options.single_precision_constants,
            has_c_library: options.recognizes_c_library && !language.is_opencl(),
            supported,
            enabled: ExtensionSet::default(),
        }
    }

    pub fn is_opencl(&self) -> bool {
        self.language.is_opencl()
    }

    pub fn version(&self) -> Option<ClVersion> {
        match self.language {
            Language::OpenCl(version) => Some(version),
            Language::C { .. } => None,
        }
    }

    /// Whether what `extension` adds to OpenCL may be used. C has none of OpenCL's restrictions.
    pub fn allows(&self, extension: Extension) -> bool {
        self.version().is_none_or(|version| {
            self.enabled.contains(extension)
                || (self.supported.contains(extension) && extension.is_core(version.number()))
        })
    }

    /// OpenCL 2.0 has each feature on every processor, and 3.0 where the target says so.
    pub fn has_feature(&self, feature: Extension) -> bool {
        self.version() == Some(ClVersion::V2_0) || self.supported.contains(feature)
    }

    pub fn has_generic_space(&self) -> bool {
        self.has_feature(Extension::OpenclCGenericAddressSpace)
    }

    pub fn has_global_variables(&self) -> bool {
        self.has_feature(Extension::OpenclCProgramScopeGlobalVariables)
    }

    /// Where a pointer points when its type does not say.
    pub fn pointee_space(&self) -> AddressSpace {
        if self.has_generic_space() { AddressSpace::Generic } else { self.automatic_space() }
    }

    pub fn automatic_space(&self) -> AddressSpace {
        self.in_opencl(AddressSpace::Private)
    }

    /// `space` in OpenCL. C's objects are all in one space.
    pub fn in_opencl(&self, space: AddressSpace) -> AddressSpace {
        if self.is_opencl() { space } else { AddressSpace::Unnamed }
    }
}

//! The languages and versions that amdcc reads.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    /// ISO C, or with `gnu` the dialect in which `asm` and `typeof` are keywords.
    C {
        standard: CStandard,
        gnu: bool,
    },
    OpenCl(ClVersion),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CStandard {
    C89,
    C99,
    C11,
    C17,
    C23,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ClVersion {
    V1_0,
    V1_1,
    V1_2,
    V2_0,
    V3_0,
}

impl Language {
    pub const DEFAULT_C: Language = Language::C { standard: CStandard::C17, gnu: true };
    pub const DEFAULT_OPENCL: Language = Language::OpenCl(ClVersion::V1_2);

    pub fn is_opencl(self) -> bool {
        matches!(self, Language::OpenCl(_))
    }

    /// Whether this is OpenCL C of `version` or later.
    pub fn is_opencl_from(self, version: ClVersion) -> bool {
        matches!(self, Language::OpenCl(own) if own >= version)
    }

    /// Whether this is OpenCL C older than `version`.
    pub fn is_opencl_before(self, version: ClVersion) -> bool {
        matches!(self, Language::OpenCl(own) if own < version)
    }

    /// Whether this is C of `standard` or later.
    pub fn is_c_from(self, standard: CStandard) -> bool {
        matches!(self, Language::C { standard: own, .. } if own >= standard)
    }

    pub fn is_c89(self) -> bool {
        matches!(self, Language::C { standard: CStandard::C89, .. })
    }

    pub fn is_gnu(self) -> bool {
        matches!(self, Language::C { gnu: true, .. })
    }
}

impl ClVersion {
    /// The value of `__OPENCL_C_VERSION__`.
    pub fn number(self) -> u16 {
        match self {
            ClVersion::V1_0 => 100,
            ClVersion::V1_1 => 110,
            ClVersion::V1_2 => 120,
            ClVersion::V2_0 => 200,
            ClVersion::V3_0 => 300,
        }
    }
}

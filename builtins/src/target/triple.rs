//! Target triples: `amdgcn`, a vendor and the runtime that loads the code.

use std::fmt;
use std::str::FromStr;

use super::TargetError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Triple {
    vendor: &'static str,
    os: Os,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Os {
    AmdHsa,
    AmdPal,
    Mesa3d,
    Unknown,
}

impl Triple {
    pub const AMDHSA: Triple = Triple { vendor: "amd", os: Os::AmdHsa };

    /// The usual spelling for each runtime.
    pub const NAMES: [&str; 4] =
        ["amdgcn-amd-amdhsa", "amdgcn-amd-amdpal", "amdgcn-mesa-mesa3d", "amdgcn-unknown-unknown"];

    /// As in [`Self::NAMES`].
    pub fn of(os: Os) -> Triple {
        let vendor = match os {
            Os::AmdHsa | Os::AmdPal => "amd",
            Os::Mesa3d => "mesa",
            Os::Unknown => "unknown",
        };
        Triple { vendor, os }
    }

    pub fn os(self) -> Os {
        self.os
    }

    fn parse(text: &str) -> Option<Triple> {
        let mut parts = text.split('-').peekable();
        parts.next_if_eq(&"amdgcn")?;
        let vendor = match parts.next_if(|part| ["amd", "mesa", "unknown", ""].contains(part)) {
            Some("amd") => "amd",
            Some("mesa") => "mesa",
            _ => "unknown",
        };
        let os = match parts.next() {
            Some("amdhsa") => Os::AmdHsa,
            Some("amdpal") => Os::AmdPal,
            Some("mesa3d") => Os::Mesa3d,
            Some("unknown" | "none" | "") | None => Os::Unknown,
            Some(_) => return None,
        };
        // These environments are found in older build scripts and change nothing.
        parts.next_if(|part| ["", "unknown", "opencl", "amdgiz"].contains(part));
        parts.next().is_none().then_some(Triple { vendor, os })
    }
}

impl FromStr for Triple {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<Triple, TargetError> {
        Triple::parse(text).ok_or_else(|| TargetError::UnknownTriple(text.to_owned()))
    }
}

/// Writes the normal form, which is what a module's `target triple` holds.
impl fmt::Display for Triple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let os = match self.os {
            Os::AmdHsa => "amdhsa",
            Os::AmdPal => "amdpal",
            Os::Mesa3d => "mesa3d",
            Os::Unknown => "unknown",
        };
        write!(f, "amdgcn-{}-{os}", self.vendor)
    }
}

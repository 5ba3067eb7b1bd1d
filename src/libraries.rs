//! Finds the device libraries.

use std::env;
use std::path::{Path, PathBuf};

use amdcc_builtins::{Os, Target};
use amdcc_codegen::Math;
use amdcc_lower::{Libraries, LibraryMath, LibrarySearch};

const USUAL_ROCM: &str = "/opt/rocm";
/// Where an installation keeps them: AMD's, and conda-forge's.
const IN_ROCM: [&str; 2] = ["amdgcn/bitcode", "lib/amdgcn/bitcode"];
const LIBCLC: &str = "/usr/lib/clc";

#[derive(Clone, Debug, Default)]
pub(crate) struct LibraryFlags {
    /// From `-mlink-builtin-bitcode`.
    pub files: Vec<PathBuf>,
    /// `--rocm-path`
    pub installation: Option<PathBuf>,
    /// `--rocm-device-lib-path`, which wins over that.
    pub directory: Option<PathBuf>,
    /// `-nogpulib`
    pub are_off: bool,
}

/// Whether an undefined symbol would be an error.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    Optional,
    Complete,
}

impl LibraryFlags {
    /// Libclc is the last resort, so that other outputs do not depend on its being installed.
    pub fn find(&self, target: &Target, math: Math, need: Need) -> Libraries {
        let search = match self.named_place() {
            _ if self.are_off => LibrarySearch::Off,
            Some(place) if target.triple().os() != Os::Mesa3d => LibrarySearch::In(place),
            _ => LibrarySearch::Usual,
        };
        let rocm = self.rocm_directory().filter(|_| target.triple().os() != Os::Mesa3d);
        let takes_libclc = need == Need::Complete && rocm.is_none() && self.looks_around();
        let libclc = takes_libclc.then(|| libclc(target)).flatten();
        Libraries {
            files: self.files.iter().cloned().chain(libclc).collect(),
            rocm,
            search,
            math: LibraryMath {
                flushes_denormals: math.contains(Math::FLUSH_DENORMALS),
                is_finite_only: math.contains(Math::FINITE_ONLY),
                is_unsafe: math.contains(Math::UNSAFE),
                rounds_sqrt_correctly: math.contains(Math::EXACT_DIVIDE_SQRT),
            },
        }
    }

    fn looks_around(&self) -> bool {
        !self.are_off
            && self.files.is_empty()
            && self.installation.is_none()
            && self.directory.is_none()
    }

    /// A library of the user's own stops the search in the environment.
    fn named_place(&self) -> Option<PathBuf> {
        let variable =
            || env::var_os("ROCM_PATH").filter(|it| self.looks_around() && !it.is_empty());
        self.directory.clone().or(self.installation.clone()).or_else(|| Some(variable()?.into()))
    }

    fn rocm_directory(&self) -> Option<PathBuf> {
        let usual = || self.looks_around().then(|| USUAL_ROCM.into());
        let place = self.named_place().or_else(usual).filter(|_| !self.are_off)?;
        let candidates = match self.directory {
            Some(_) => vec![place],
            None => IN_ROCM.map(|below| place.join(below)).to_vec(),
        };
        candidates.into_iter().find(|directory| directory.join("ocml.bc").is_file())
    }
}

fn libclc(target: &Target) -> Option<PathBuf> {
    let processor = target.processor();
    let name = match target.triple().os() {
        Os::AmdHsa => "amdgcn-amd-amdhsa.bc".to_owned(),
        Os::Mesa3d => format!("{processor}-amdgcn-mesa-mesa3d.bc"),
        _ => format!("{processor}-amdgcn--.bc"),
    };
    Some(Path::new(LIBCLC).join(name)).filter(|path| path.is_file())
}

//! Where libLLVM and a linker may be, best place first.

use std::path::{Path, PathBuf};
use std::{env, fs, iter};

/// Files and, last, bare names for the system's loader. A directory is read only when reached.
pub(crate) fn libraries() -> impl Iterator<Item = PathBuf> {
    let directories = beside_executable().chain(toolchains().map(|root| root.join("lib")));
    let files = directories.flat_map(|directory| entries(&directory)).filter(|file| {
        let name = file.file_name().unwrap_or_default().as_encoded_bytes();
        name.starts_with(b"libLLVM.so.22") || name == b"libLLVM-22.so"
    });
    files.chain(["libLLVM.so.22.1", "libLLVM-22.so"].map(PathBuf::from))
}

/// An LLD: beside the executable, in a Rust toolchain, or on `PATH`.
pub fn find_linker() -> Option<PathBuf> {
    let in_toolchains = toolchains()
        .flat_map(|root| entries(&root.join("lib/rustlib")))
        .map(|host| host.join("bin"));
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&path).filter(|directory| directory.is_absolute());
    beside_executable()
        .chain(in_toolchains)
        .chain(on_path)
        .flat_map(|directory| ["rust-lld", "ld.lld-22", "ld.lld"].map(|name| directory.join(name)))
        .find(|file| file.is_file())
}

fn beside_executable() -> impl Iterator<Item = PathBuf> {
    env::current_exe().ok().and_then(|file| Some(file.parent()?.to_owned())).into_iter()
}

/// The toolchain that built this program, then rustup's others.
fn toolchains() -> impl Iterator<Item = PathBuf> {
    let builder = Path::new(env!("BUILD_SYSROOT"));
    let rustup = env::var_os("RUSTUP_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".rustup")));
    let installed = rustup.into_iter().flat_map(|home| entries(&home.join("toolchains")));
    iter::once(builder.to_owned()).chain(installed.filter(move |root| root != builder))
}

/// Sorted, so that the choice does not depend on the file system.
fn entries(directory: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(directory).into_iter().flatten().flatten();
    let mut paths: Vec<_> = listing.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

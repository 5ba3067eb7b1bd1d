//! Packs amdcc with libLLVM and a linker, for machines that have no Rust.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use amdcc_llvm::Llvm;
use anyhow::{Context, Result};

use crate::process;

pub fn run() -> Result<()> {
    let name = format!("amdcc-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let staging = tempfile::tempdir()?;
    lay_out(&staging.path().join(&name))?;
    let archive = crate::workspace().join(format!("target/{name}.tar.gz"));
    let mut tar = Command::new("tar");
    process::output(tar.arg("-czf").arg(&archive).arg("-C").arg(staging.path()).arg(&name))?;
    println!("{}", archive.display());
    Ok(())
}

/// amdcc looks beside itself and `rust-lld` looks in `../lib`, so all three stand in `lib`.
fn lay_out(root: &Path) -> Result<()> {
    let workspace = crate::workspace();
    let library = Llvm::load()?.path();
    let licences = library.with_file_name("../share/doc/rust/licenses");
    for (file, directory) in [
        (process::build_amdcc("release")?, "lib"),
        (library.to_owned(), "lib"),
        (amdcc_llvm::find_linker().context("there is no linker")?, "lib"),
        (licences.join("Apache-2.0.txt"), "share/doc/llvm"),
        (licences.join("LLVM-exception.txt"), "share/doc/llvm"),
        (workspace.join("docs/amdcc.1"), "share/man/man1"),
        (workspace.join("README.md"), ""),
    ] {
        let directory = root.join(directory);
        fs::create_dir_all(&directory)?;
        fs::copy(&file, directory.join(file.file_name().unwrap_or_default()))
            .with_context(|| format!("cannot copy {}", file.display()))?;
    }
    let manual = ["docs", "examples"].map(|directory| workspace.join(directory));
    process::output(Command::new("cp").arg("-r").args(manual).arg(root))?;
    fs::create_dir(root.join("bin"))?;
    Ok(symlink("../lib/amdcc", root.join("bin/amdcc"))?)
}

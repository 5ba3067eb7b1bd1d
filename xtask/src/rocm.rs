//! ROCm's device libraries, for the tasks that link code objects.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process;

/// The flag that names them to both compilers. They come from `ROCM_PATH`, or else from conda-forge.
pub fn library_flag() -> Result<String> {
    let root =
        env::var_os("ROCM_PATH").map_or(crate::workspace().join("target/rocm"), PathBuf::from);
    let find = || {
        ["amdgcn", "lib/amdgcn"]
            .iter()
            .map(|it| root.join(it).join("bitcode"))
            .find(|it| it.is_dir())
    };
    if find().is_none() && env::var_os("ROCM_PATH").is_none() {
        let mut command = Command::new("micromamba");
        command.args(["create", "--yes", "--channel=conda-forge", "--no-deps", "--prefix"]);
        process::output(command.arg(&root).arg("rocm-device-libs"))
            .context("cannot install ROCm's device libraries; `ROCM_PATH` may name a copy")?;
    }
    let directory =
        find().with_context(|| format!("{} has no device libraries", root.display()))?;
    Ok(format!("--rocm-device-lib-path={}", std::path::absolute(directory)?.display()))
}

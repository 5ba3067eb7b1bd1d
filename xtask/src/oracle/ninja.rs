//! Builds the CMake example, and sees what Ninja rebuilds.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Result, ensure};

use crate::process;

pub fn rebuilds_what_uses_a_header(amdcc: &Path) -> Result<()> {
    let directory = tempfile::tempdir()?;
    let [source, build] = ["my kernels", "build"].map(|name| directory.path().join(name));
    let example = crate::workspace().join("examples/cmake");
    process::output(Command::new("cp").arg("-r").arg(example).arg(&source))?;
    let mut cmake = Command::new("cmake");
    cmake.args(["-GNinja", "-DPROCESSORS=gfx942;gfx1100", &format!("-DAMDCC={}", amdcc.display())]);
    process::output(cmake.arg("-S").arg(&source).arg("-B").arg(&build))?;

    let builds = |expected: &[&str]| {
        let log = process::output(Command::new("ninja").arg("-C").arg(&build))?;
        let mut built =
            Vec::from_iter(log.lines().filter_map(|it| Some(it.split_once("Generating ")?.1)));
        built.sort();
        ensure!(built == expected, "Ninja built {built:?}, and not {expected:?}");
        Ok(())
    };
    let all =
        ["fill.gfx1100.hsaco", "fill.gfx942.hsaco", "scale.gfx1100.hsaco", "scale.gfx942.hsaco"];
    builds(&all)?;
    builds(&[])?;
    File::open(source.join("gain.h"))?.set_modified(SystemTime::now())?;
    builds(&all[2..])
}

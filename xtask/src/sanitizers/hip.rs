//! Takes a HIP kernel through clang before amdcc.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::MODES;
use crate::process;

/// The example's dynamic LDS is large enough, and then one byte too small.
pub fn run(amdcc: &Path) -> Result<()> {
    let folder = TempDir::new()?;
    fs::copy(crate::workspace().join("examples/reverse.hip"), folder.path().join("reverse.hip"))?;
    let ways = [("-fno-sanitize=all", MODES[0]), ("-fno-sanitize=all", MODES[1]), (MODES[0], "-w")];
    for (level, (theirs, ours)) in
        ["-O0", "-O2"].into_iter().flat_map(|level| ways.map(|it| (level, it)))
    {
        let flags = "-x hip --cuda-device-only -nogpuinc -nogpulib -emit-llvm -S -g \
                     -fno-discard-value-names --offload-arch=gfx942:xnack+ reverse.hip -o reverse.ll";
        let mut clang = Command::new("clang-22");
        process::output(clang.current_dir(&folder).args(flags.split(' ')).args([level, theirs]))?;
        let launch = |bytes| {
            let flags = "run reverse.ll --global 8 --local 4 --arg iota:8 --no-checks -fdiagnostics-format=clang";
            let mut command = Command::new(amdcc);
            process::run(command.current_dir(&folder).args(flags.split(' ')).args([
                ours,
                "--dynamic-lds",
                bytes,
            ]))
        };
        let (correct, short) = (launch("16")?, launch("15")?);
        let is_right = correct.stdout.contains("[3.0, 2.0, 1.0, 0.0, 7.0, 6.0, 5.0, 4.0]");
        let is_reported =
            short.stderr.contains("work-item 3 writes 4 bytes at offset 12 of `staged`");
        ensure!(
            is_right && is_reported,
            "HIP {level} {theirs} {ours}: {}{}",
            correct.stderr,
            short.stderr
        );
    }
    println!("HIP passes too\n");
    Ok(())
}

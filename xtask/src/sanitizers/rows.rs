//! Takes the rows of `tests/sanitizers`, and a HIP kernel, through clang before amdcc.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use amdcc_expectation::sanitizer_rows::{GROUP, GROUPS, Row};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tempfile::TempDir;

use super::{MODES, upstream};
use crate::clang::Clang;
use crate::job::Job;
use crate::process::{self, Finished};
use crate::rocm;

/// One row on gfx942, with a folder for its files.
pub struct Trial<'a> {
    amdcc: &'a Path,
    clang: &'a Clang,
    row: &'a Row,
    pub folder: TempDir,
}

pub fn run(amdcc: &Path, clang: &Clang) -> Result<()> {
    let (rows, libraries) = (Row::all()?, rocm::library_flag()?);
    let lines = rows.par_iter().map(|row| {
        let trial = Trial { amdcc, clang, row, folder: TempDir::new()? };
        trial.run(&libraries).context(row.title().to_owned())
    });
    let mut lines = lines.collect::<Result<Vec<_>>>()?;
    // What goes wrong is in bold, and comes first.
    lines.sort_by_key(|line| !line.contains("**"));
    println!(
        "| Case | LLVM 22: correct kernel | LLVM 22: overrun | amdcc |\n| --- | --- | --- | --- |"
    );
    println!("{}\n", lines.join("\n"));
    let page = fs::read_to_string(crate::workspace().join("docs/sanitizers.md"))?;
    ensure!(page.contains(&lines.join("\n")), "docs/sanitizers.md has a different table");
    println!("{} rows pass from clang's IR, and link with ROCm's runtime", rows.len());
    hip(amdcc)
}

impl Trial<'_> {
    /// Gives the row's line of the table.
    fn run(&self, libraries: &str) -> Result<String> {
        let expected = self.launch(&self.clang_ir(&["-O0"])?, 0, &[])?.stdout;
        ensure!(!expected.is_empty(), "the kernel does not run");
        for (level, mode) in [("-O0", MODES[0]), ("-O2", MODES[1])] {
            self.check(&self.clang_ir(&[level])?, &[mode], &expected).context(mode)?;
        }
        let instrumented = self.clang_ir(&["-O2", MODES[0]])?;
        self.check(&instrumented, &[], &expected).context("as clang has instrumented it")?;
        self.link(&instrumented, "-O2", libraries).context("linking clang's IR")?;
        self.link(&self.row.path, "-O0", libraries).context("linking the source")?;
        let theirs = upstream::verdicts(self, &instrumented, &expected)?;
        let place = if self.row.stays_in_lds().is_some() { ", with a warning" } else { "" };
        Ok(format!("| {} | {} | right, reported{place} |", self.row.title(), theirs.join(" | ")))
    }

    fn flags(&self) -> Vec<String> {
        let common = ["-mcpu=gfx942", "-DT=int", "-gline-tables-only", "-cl-kernel-arg-info"];
        let standard = self.row.is_opencl().then_some("-cl-std=CL2.0");
        common.into_iter().chain(standard).map(str::to_owned).collect()
    }

    fn clang_ir(&self, flags: &[&str]) -> Result<PathBuf> {
        let job = Job::new(self.folder.path(), &self.row.path.to_string_lossy());
        let job = Job { flags: self.flags(), ..job }.with(flags);
        let path = self.folder.path().join("clang.ll");
        process::output(self.clang.command(&job).args(["-emit-llvm", "-o"]).arg(&path))?;
        Ok(path)
    }

    fn check(&self, ir: &Path, flags: &[&str], expected: &str) -> Result<()> {
        let correct = self.launch(ir, 0, flags)?;
        ensure!(correct.stdout == expected, "the results differ: {}", correct.stderr);
        for skew in [1, -1] {
            let (line, message) = self.row.fault(skew, self.element())?;
            let Finished { status, stderr, .. } = self.launch(ir, skew, flags)?;
            let is_exact = |it: &str| it.contains(&format!(":{line}:")) && it.contains(&message);
            ensure!(
                status.code() == Some(3) && stderr.lines().any(is_exact),
                "not `{message}`: {stderr}"
            );
        }
        Ok(())
    }

    fn element(&self) -> u32 {
        self.row.elements()[0].1
    }

    pub fn launch(&self, ir: &Path, skew: i32, flags: &[&str]) -> Result<Finished> {
        let (items, bytes) = (GROUP * GROUPS, GROUP * self.element());
        let dynamic = if self.row.has_dynamic_lds() { bytes } else { 0 };
        let launch = format!(
            "--kernel k --global {items} --local {GROUP} --dynamic-lds {dynamic} --no-checks \
             -fdiagnostics-format=clang --arg i32:zeros:{items} --arg {skew}{}",
            format!(" --arg local:{bytes}").repeat(self.row.local_arguments()),
        );
        process::run(
            Command::new(self.amdcc).arg("run").arg(ir).args(flags).args(launch.split(' ')),
        )
    }

    /// A code object has no symbol left undefined.
    fn link(&self, input: &Path, level: &str, libraries: &str) -> Result<()> {
        let mut command = Command::new(self.amdcc);
        command.current_dir(&self.folder).arg(input).args(self.flags());
        process::output(command.args([MODES[0], level, libraries, "-o", "k.hsaco"])).map(drop)
    }
}

/// The example's dynamic LDS is large enough, and then one byte too small.
fn hip(amdcc: &Path) -> Result<()> {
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

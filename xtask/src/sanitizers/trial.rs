//! Compiles, launches and links one row of `tests/sanitizers`.

use std::path::{Path, PathBuf};
use std::process::Command;

use amdcc_expectation::sanitizer_rows::{GROUP, GROUPS, Row};
use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::MODES;
use crate::clang::Clang;
use crate::job::Job;
use crate::process::{self, Finished};

/// One row on gfx942, with a folder for its files.
pub struct Trial<'a> {
    pub amdcc: &'a Path,
    pub clang: &'a Clang,
    pub row: &'a Row,
    pub folder: TempDir,
}

impl Trial<'_> {
    fn flags(&self) -> Vec<String> {
        let common = ["-mcpu=gfx942", "-DT=int", "-gline-tables-only", "-cl-kernel-arg-info"];
        let standard = self.row.is_opencl().then_some("-cl-std=CL2.0");
        common.into_iter().chain(standard).map(str::to_owned).collect()
    }

    pub fn clang_ir(&self, flags: &[&str]) -> Result<PathBuf> {
        let job = Job::new(self.folder.path(), &self.row.path.to_string_lossy());
        let job = Job { flags: self.flags(), ..job }.with(flags);
        let path = self.folder.path().join("clang.ll");
        process::output(self.clang.command(&job).args(["-emit-llvm", "-o"]).arg(&path))?;
        Ok(path)
    }

    pub fn check(&self, ir: &Path, flags: &[&str], expected: &str) -> Result<()> {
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
    pub fn link(&self, input: &Path, level: &str, libraries: &str) -> Result<()> {
        let mut command = Command::new(self.amdcc);
        command.current_dir(&self.folder).arg(input).args(self.flags());
        process::output(command.args([MODES[0], level, libraries, "-o", "k.hsaco"])).map(drop)
    }
}

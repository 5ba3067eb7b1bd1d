//! A kernel over variables of vectors, with `-fscalarize-data`. The reference is clang's IR for it,
//! run with no pass.

use std::fs;
use std::path::Path;

use amdcc_layouts::{FLAGS, INPUT, RESULTS};
use anyhow::Result;

use super::Trial;
use crate::clang::Clang;
use crate::job::Job;
use crate::process;

pub(super) fn trial(seed: u64, directory: &Path, amdcc: &Path) -> Result<Option<Trial>> {
    let (job, clang) = (Job::new(directory, "program.cl"), Clang::find()?);
    fs::write(directory.join(&job.file), amdcc_layouts::kernel(seed))?;
    for flags in [["-O0", "-emit-llvm-bc", "-oplain.bc"], ["-O2", "-emit-llvm", "-ooptimized.ll"]] {
        process::output(&mut clang.command(&job.with(&flags).with(&["-cl-std=CL2.0"])))?;
    }
    let trial = |file: &str, passes: &[&str]| {
        let flags = [&[file], passes, FLAGS].concat().into_iter().map(str::to_owned).collect();
        Trial { flags, arguments: &[INPUT], expected: vec![0; RESULTS] }
    };
    let expected = trial("plain.bc", &[]).results(amdcc, "-O0", directory)?;
    let input = ["program.cl", "plain.bc", "optimized.ll"][seed as usize % 3];
    Ok(Some(Trial { expected, ..trial(input, &["-fscalarize-data", "-DFAT"]) }))
}

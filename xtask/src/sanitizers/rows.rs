//! Takes the rows of `tests/sanitizers` through clang before amdcc.

use std::fs;
use std::path::Path;

use amdcc_expectation::sanitizer_rows::Row;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tempfile::TempDir;

use super::trial::Trial;
use super::{MODES, upstream};
use crate::clang::Clang;
use crate::rocm;

pub fn run(amdcc: &Path, clang: &Clang) -> Result<()> {
    let (rows, libraries) = (Row::all()?, rocm::library_flag()?);
    let lines = rows.par_iter().map(|row| {
        let trial = Trial { amdcc, clang, row, folder: TempDir::new()? };
        try_row(&trial, &libraries).context(row.title().to_owned())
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
    Ok(())
}

/// Gives the row's line of the table.
fn try_row(trial: &Trial, libraries: &str) -> Result<String> {
    let expected = trial.launch(&trial.clang_ir(&["-O0"])?, 0, &[])?.stdout;
    ensure!(!expected.is_empty(), "the kernel does not run");
    for (level, mode) in [("-O0", MODES[0]), ("-O2", MODES[1])] {
        trial.check(&trial.clang_ir(&[level])?, &[mode], &expected).context(mode)?;
    }
    let instrumented = trial.clang_ir(&["-O2", MODES[0]])?;
    trial.check(&instrumented, &[], &expected).context("as clang has instrumented it")?;
    trial.link(&instrumented, "-O2", libraries).context("linking clang's IR")?;
    trial.link(&trial.row.path, "-O0", libraries).context("linking the source")?;
    let theirs = upstream::verdicts(trial, &instrumented, &expected)?;
    let place = if trial.row.stays_in_lds().is_some() { ", with a warning" } else { "" };
    Ok(format!("| {} | {} | right, reported{place} |", trial.row.title(), theirs.join(" | ")))
}

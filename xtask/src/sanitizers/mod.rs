//! Tries the sanitizers on the corpus and on clang's IR, and beside LLVM's own pass.

mod corpus;
mod hip;
mod rows;
mod trial;
mod upstream;

use anyhow::{Result, ensure};

use crate::clang::Clang;
use crate::process;

const MODES: [&str; 2] = ["-fsanitize=address", "-fsanitize=lds"];

pub fn run(filter: &str) -> Result<()> {
    let amdcc = process::build_amdcc("dev")?;
    let (with_rows, units) = ("rows".contains(filter), crate::corpus::jobs(filter)?);
    ensure!(with_rows || !units.is_empty(), "nothing matches `{filter}`");
    if with_rows {
        rows::run(&amdcc, &Clang::find()?)?;
        hip::run(&amdcc)?;
    }
    if units.is_empty() { Ok(()) } else { corpus::run(&amdcc, &units) }
}

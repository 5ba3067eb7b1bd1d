//! Tasks that need clang 22: differential tests and benchmarks. `docs/testing.md` describes them.

mod bench;
mod clang;
mod corpus;
mod job;
#[allow(dead_code)]
mod opencl_host;
mod oracle;
mod process;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let filter = arguments.get(1).map_or("", String::as_str);
    match arguments.first().map(String::as_str).filter(|_| arguments.len() <= 2) {
        Some("oracle") => oracle::run(filter),
        Some("bench") => bench::run(filter),
        _ => bail!("usage: cargo xtask oracle|bench [FILTER]"),
    }
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

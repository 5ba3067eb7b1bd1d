//! Tasks that need clang 22: differential tests and benchmarks. `docs/testing.md` describes them.

mod bench;
mod clang;
mod corpus;
mod job;
mod oracle;
mod process;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

const USAGE: &str =
    "usage: cargo xtask oracle [--full] [FILTER]\n       cargo xtask bench [FILTER]";

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (flags, words): (Vec<&str>, Vec<&str>) =
        arguments.iter().map(String::as_str).partition(|argument| argument.starts_with('-'));
    let filter = words.get(1).copied().unwrap_or_default();
    match (words.as_slice(), flags.as_slice()) {
        (["oracle"] | ["oracle", _], []) => oracle::run(oracle::Depth::Quick, filter),
        (["oracle"] | ["oracle", _], ["--full"]) => oracle::run(oracle::Depth::Full, filter),
        (["bench"] | ["bench", _], []) => bench::run(filter),
        _ => bail!(USAGE),
    }
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

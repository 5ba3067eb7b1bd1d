//! Differential tests, benchmarks and generated docs. `docs/testing.md` describes them.

mod bench;
mod clang;
mod corpus;
mod dist;
mod docs;
mod fuzz;
mod generated;
mod job;
mod kernels;
mod library;
mod opencl_host;
mod oracle;
mod process;
mod resources;
mod rocm;
mod sanitizers;
mod statistics;
mod sweep;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

const USAGE: &str = "usage: cargo xtask oracle [--full] [FILTER]
       cargo xtask bench [FILTER]
       cargo xtask generated [SEEDS [c|opencl|layouts]]
       cargo xtask library [--all|FILTER]
       cargo xtask sanitizers [FILTER]
       cargo xtask resources [FILTER]
       cargo xtask fuzz preprocess|check|generate MINUTES
       cargo xtask docs
       cargo xtask dist";

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let filter = arguments.get(1).map_or("", String::as_str);
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["oracle", "--full"] => oracle::run(sweep::Depth::Full, ""),
        ["oracle", "--full", filter] => oracle::run(sweep::Depth::Full, filter),
        ["oracle"] | ["oracle", _] => oracle::run(sweep::Depth::Quick, filter),
        ["docs"] => docs::run(),
        ["fuzz", target, minutes] => fuzz::run(target, minutes),
        ["dist"] => dist::run(),
        ["bench"] | ["bench", _] => bench::run(filter),
        ["generated"] | ["generated", _] => generated::run(filter, None),
        ["generated", seeds, program] => generated::run(seeds, Some(program)),
        ["library"] | ["library", _] => library::run(filter),
        ["sanitizers"] | ["sanitizers", _] => sanitizers::run(filter),
        ["resources"] | ["resources", _] => resources::run(filter),
        // The benchmark starts this one itself.
        ["opencl", platform, kernel] => bench::on_opencl(platform, kernel),
        _ => bail!(USAGE),
    }
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

//! Checks code generation by running it.
//!
//! Each seed gives a C program and two OpenCL kernels. Each must compute the same from amdcc at `-O0`
//! and at `-O2` as from a reference that shares no code with amdcc.

mod c;
mod layouts;
mod opencl;
mod vector_type;
mod vectors;

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use crate::process;

const QUICK_SEEDS: Range<u64> = 1..9;

/// A program in a directory of its own. Its kernel's first parameter is a buffer of `ulong`s.
struct Trial {
    /// The file, its flags, and the size of the launch.
    flags: Vec<String>,
    /// The arguments after the first.
    arguments: &'static [&'static str],
    expected: Vec<u64>,
}

/// Gives `None` for a program that runs too long.
type Generator = fn(seed: u64, directory: &Path, amdcc: &Path) -> Result<Option<Trial>>;

const GENERATORS: [(&str, Generator); 3] = [
    ("c", |seed, directory, _| c::trial(seed, directory)),
    ("opencl", |seed, directory, _| opencl::trial(seed, directory)),
    ("layouts", layouts::trial),
];

/// `seeds` is one seed, `FIRST..END`, or empty for a quick share. `only` names one generator.
pub fn run(seeds: &str, only: Option<&str>) -> Result<()> {
    let mut generators = GENERATORS.to_vec();
    generators.retain(|&(name, _)| only.is_none_or(|only| only == name));
    ensure!(!generators.is_empty(), "the programs are `c`, `opencl` and `layouts`");
    let seeds = parse_seeds(seeds).context("give one seed, or a range such as 1..100")?;
    let amdcc = process::build_amdcc("dev")?;
    let mut failures = 0;
    for (language, generator) in generators {
        let check = |seed| {
            let name = format!("target/generated/{language}-{seed}");
            let verdict = check(&amdcc, generator, seed, &crate::workspace().join(&name));
            verdict.inspect_err(|error| println!("FAIL {name}: {error:#}\n")).ok()
        };
        let verdicts: Vec<_> = seeds.clone().into_par_iter().map(check).collect();
        let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
        let [agreed, skipped, failed] =
            [Some(Verdict::Agreed), Some(Verdict::TooLong), None].map(count);
        println!("{language}: {agreed} agree, {failed} fail, {skipped} run too long to try");
        failures += failed;
    }
    ensure!(failures == 0, "amdcc and the references disagree");
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Agreed,
    TooLong,
}

fn parse_seeds(text: &str) -> Option<Range<u64>> {
    let seeds = match text.split_once("..") {
        _ if text.is_empty() => QUICK_SEEDS,
        Some((first, end)) => first.parse().ok()?..end.parse().ok()?,
        None => text.parse().ok().map(|seed| seed..seed + 1)?,
    };
    (!seeds.is_empty()).then_some(seeds)
}

/// The directory is kept if the check fails.
fn check(amdcc: &Path, generator: Generator, seed: u64, directory: &Path) -> Result<Verdict> {
    fs::create_dir_all(directory)?;
    let trial = generator(seed, directory, amdcc)?;
    if let Some(trial) = &trial {
        for level in ["-O0", "-O2"] {
            trial.run(amdcc, level, directory).context(level)?;
        }
    }
    fs::remove_dir_all(directory)?;
    Ok(trial.map_or(Verdict::TooLong, |_| Verdict::Agreed))
}

impl Trial {
    fn run(&self, amdcc: &Path, level: &str, directory: &Path) -> Result<()> {
        let results = self.results(amdcc, level, directory)?;
        let mut pairs = results.iter().zip(&self.expected).enumerate();
        if let Some((index, (ours, theirs))) = pairs.find(|(_, (ours, theirs))| ours != theirs) {
            let command = self.command(amdcc, level, directory);
            bail!("result {index} is {ours:#x}, but the reference gives {theirs:#x}\n{command:?}");
        }
        Ok(())
    }

    fn results(&self, amdcc: &Path, level: &str, directory: &Path) -> Result<Vec<u64>> {
        let mut command = self.command(amdcc, level, directory);
        process::output(&mut command).with_context(|| format!("{command:?}"))?;
        Ok(words(&fs::read(directory.join("results"))?))
    }

    fn command(&self, amdcc: &Path, level: &str, directory: &Path) -> Command {
        let mut command = Command::new(amdcc);
        command.current_dir(directory).args(["run", level, "-w", "-fdiagnostics-format=clang"]);
        command.args(&self.flags).arg(format!("--arg=u64:out:results:{}", self.expected.len()));
        command.args(self.arguments);
        command
    }
}

fn words(bytes: &[u8]) -> Vec<u64> {
    bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect()
}

//! Times amdcc beside clang 22, one process for each corpus unit.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::{Cost, in_turns, peak};
use crate::clang::Clang;
use crate::job::Job;
use crate::statistics::geometric_mean;
use crate::{corpus, rocm};

/// Clang is not given this, and checks for one processor.
const EVERY_PROCESSOR: &str = "--offload-arch=all";

/// Only clang's driver makes this. The other actions are timed against `-cc1`, which is faster.
const CODE_OBJECT: &str = "k.hsaco";

/// The flags of each action, and how many runs give its median.
const ACTIONS: [(&[&str], usize); 5] = [
    (&["-fsyntax-only"], 9),
    (&["-fsyntax-only", EVERY_PROCESSOR], 5),
    (&["-O0", "-emit-llvm", "-o", "-"], 5),
    (&["-O2", "-emit-llvm", "-o", "-"], 3),
    (&["-O2", "-o", CODE_OBJECT], 1),
];

struct Comparison<'a> {
    unit: &'a str,
    amdcc: Cost,
    clang: Cost,
}

pub fn run(amdcc: &Path, filter: &str) -> Result<()> {
    let clang = Clang::find()?;
    let jobs = corpus::jobs(filter)?;
    ensure!(!jobs.is_empty(), "no corpus unit matches `{filter}`");

    let [Cost { milliseconds, megabytes, .. }] = in_turns([Command::new("/bin/true")], 51)?;
    println!(
        "{} units; an empty process takes {milliseconds:.2} ms, {megabytes:.1} MB",
        jobs.len()
    );
    println!("Times are geometric means of the units' medians; memory is the highest peak.\n");
    println!("| Action | amdcc | clang | Speed-up | amdcc | clang | Smallest speed-up |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (flags, runs) in ACTIONS {
        let comparisons = jobs.iter().map(|job| compare(job, flags, runs, amdcc, &clang));
        print_row(flags, &comparisons.collect::<Result<Vec<_>>>()?);
    }
    Ok(())
}

fn compare<'a>(
    job: &'a Job,
    flags: &[&str],
    runs: usize,
    amdcc: &Path,
    clang: &Clang,
) -> Result<Comparison<'a>> {
    let unit = &job.name;
    let directory = tempfile::tempdir()?;
    let commands = if flags.contains(&CODE_OBJECT) {
        let output = directory.path().join(CODE_OBJECT).display().to_string();
        let job = job.with(flags).with(&["-o", &output, &rocm::library_flag()?]);
        [job.amdcc(amdcc), clang.driver(&job)]
    } else {
        let mut for_clang = job.with(flags);
        for_clang.flags.retain(|flag| flag != EVERY_PROCESSOR);
        [job.with(flags).amdcc(amdcc), clang.command(&for_clang)]
    };
    let [amdcc, clang] = in_turns(commands, runs)?;
    Ok(Comparison { unit, amdcc, clang })
}

fn print_row(flags: &[&str], comparisons: &[Comparison]) {
    let mean = |value: fn(&Comparison) -> f64| geometric_mean(comparisons.iter().map(value));
    let speed_up = |it: &Comparison| it.clang.milliseconds / it.amdcc.milliseconds;
    let worst = comparisons.iter().min_by(|left, right| speed_up(left).total_cmp(&speed_up(right)));
    let worst = worst.expect("there is a unit");
    println!(
        "| `{}` | {:.2} ms | {:.1} ms | {:.2}x | {:.1} MB | {:.1} MB | {:.2}x, {} |",
        flags.join(" "),
        mean(|it| it.amdcc.milliseconds),
        mean(|it| it.clang.milliseconds),
        mean(speed_up),
        peak(comparisons.iter().map(|it| it.amdcc)),
        peak(comparisons.iter().map(|it| it.clang)),
        speed_up(worst),
        worst.unit,
    );
}

//! Times whole processes: amdcc beside clang when it compiles, and beside Oclgrind when it runs.

mod compile;
mod editor;
mod large;
mod launch;
mod workload;

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

pub use self::launch::on_opencl;
use self::workload::Workload;
use crate::process;

#[derive(Clone, Copy)]
struct Cost {
    milliseconds: f64,
    /// On all cores together. Other load on the machine hardly changes it.
    cpu_milliseconds: f64,
    megabytes: f64,
}

/// `filter` is `compile`, `large`, `editor`, `run`, a kernel's name, or part of a unit's name.
pub fn run(filter: &str) -> Result<()> {
    // As when it is installed. The linker's own output sits in the page cache in small pieces, and
    // mapping those adds a tenth to a check.
    let directory = tempfile::tempdir()?;
    let amdcc = directory.path().join("amdcc");
    std::fs::copy(process::build_amdcc("release")?, &amdcc)?;
    match filter {
        "" => compile::run(&amdcc, "")
            .and_then(|()| large::run(&amdcc))
            .and_then(|()| editor::run(&amdcc))
            .and_then(|()| launch::run(&amdcc, &Workload::ALL)),
        "large" => large::run(&amdcc),
        "editor" => editor::run(&amdcc),
        "compile" => compile::run(&amdcc, ""),
        "run" => launch::run(&amdcc, &Workload::ALL),
        _ => match Workload::named(filter) {
            Some(workload) => launch::run(&amdcc, &[workload]),
            None => compile::run(&amdcc, filter),
        },
    }
}

/// The commands take turns, so that a change in the machine's load falls on all alike.
fn in_turns<const N: usize>(mut commands: [Command; N], runs: usize) -> Result<[Cost; N]> {
    // The first run warms the page cache, and shows that the timed ones need no time limit.
    for command in &mut commands {
        // Cargo's directories are in there, and the loader would search each.
        command.env_remove("LD_LIBRARY_PATH");
        process::status(command.stdout(Stdio::null()).stderr(Stdio::null()))?;
    }
    let mut costs = [const { Vec::new() }; N];
    for _ in 0..runs {
        for (command, costs) in commands.iter_mut().zip(&mut costs) {
            costs.push(measure(command)?);
        }
    }
    Ok(costs.map(summary))
}

fn measure(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let used = command.spawn()?.wait4()?;
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    ensure!(used.status.success(), "{command:?}: {}", used.status);
    let cpu_milliseconds = (used.rusage.utime + used.rusage.stime).as_secs_f64() * 1e3;
    Ok(Cost { milliseconds, cpu_milliseconds, megabytes: used.rusage.maxrss as f64 / 1e6 })
}

/// The run with the median time, but with the highest peak of memory.
fn summary(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|left, right| left.milliseconds.total_cmp(&right.milliseconds));
    Cost { megabytes: peak(costs.iter().copied()), ..costs[costs.len() / 2] }
}

fn peak(costs: impl Iterator<Item = Cost>) -> f64 {
    costs.map(|cost| cost.megabytes).fold(0.0, f64::max)
}

//! Times whole processes: amdcc beside clang when it compiles, and beside Oclgrind when it runs.

mod compile;
mod editor;
mod launch;
mod workload;

use std::process::Command;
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

/// `filter` is `compile`, `editor`, `run`, a kernel's name, or part of the name of a corpus unit.
pub fn run(filter: &str) -> Result<()> {
    let amdcc = process::build_amdcc("release")?;
    match filter {
        "" => compile::run(&amdcc, "")
            .and_then(|()| editor::run(&amdcc))
            .and_then(|()| launch::run(&amdcc, &Workload::ALL)),
        "editor" => editor::run(&amdcc),
        "compile" => compile::run(&amdcc, ""),
        "run" => launch::run(&amdcc, &Workload::ALL),
        _ => match Workload::named(filter) {
            Some(workload) => launch::run(&amdcc, &[workload]),
            None => compile::run(&amdcc, filter),
        },
    }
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

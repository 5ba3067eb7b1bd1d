//! On real programs: a module that does not ask is untouched, and one that does reaches an object.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tempfile::TempDir;

use super::MODES;
use crate::job::Job;
use crate::kernels::{self, Kernel, Kernels};
use crate::process;
use crate::statistics::geometric_mean;

/// A kernel that uses LDS: plain, and in each mode.
type Costs = [Kernel; 3];

/// One unit, compiled in one mode.
struct Object {
    kernels: Kernels,
    /// The sanitizer's.
    warnings: usize,
}

#[derive(Default)]
struct Unit {
    kernels: Vec<Costs>,
    /// The warnings of each mode.
    warnings: [usize; 2],
}

pub fn run(amdcc: &Path, jobs: &[Job]) -> Result<()> {
    let units = jobs.par_iter().map(|job| check(amdcc, job).context(job.name.clone()));
    let units = units.collect::<Result<Vec<_>>>()?;
    let kernels: Vec<_> = units.iter().flat_map(|unit| &unit.kernels).collect();
    let with_lds = units.iter().filter(|unit| !unit.kernels.is_empty()).count();
    println!("{} units are untouched unless they ask", units.len());
    println!(
        "{with_lds} use LDS, in {} kernels, and reach an object in both modes\n",
        kernels.len()
    );
    if !kernels.is_empty() {
        print_costs(&units, &kernels);
    }
    Ok(())
}

fn print_costs(units: &[Unit], kernels: &[&Costs]) {
    println!(
        "| Mode | Instructions, mean | Most | Static LDS, mean change | Most added | Warnings |"
    );
    println!("| --- | --- | --- | --- | --- | --- |");
    for (index, mode) in MODES.into_iter().enumerate() {
        let pairs = kernels.iter().map(|costs| (costs[0], costs[index + 1]));
        let growth =
            pairs.clone().map(|(plain, own)| own.instructions as f64 / plain.instructions as f64);
        let mean = geometric_mean(growth.clone());
        let added = pairs.map(|(plain, own)| own.lds_bytes - plain.lds_bytes);
        println!(
            "| `{mode}` | × {mean:.2} | × {:.2} | {:+} bytes | {} bytes | {} |",
            growth.fold(0.0, f64::max),
            added.clone().sum::<i64>() / kernels.len() as i64,
            added.max().unwrap_or(0),
            units.iter().map(|unit| unit.warnings[index]).sum::<usize>(),
        );
    }
}

fn check(amdcc: &Path, job: &Job) -> Result<Unit> {
    let folder = TempDir::new()?;
    let plain = process::output(&mut job.with(&["-O2", "-w"]).amdcc(amdcc))?;
    let uses_lds = plain.contains("addrspace(3)");
    check_untouched(amdcc, &plain, uses_lds, folder.path())?;
    if !uses_lds {
        let asked = process::output(&mut job.with(&["-O2", "-w", MODES[1]]).amdcc(amdcc))?;
        ensure!(asked == plain, "from source, the IR changes with `{}`", MODES[1]);
        return Ok(Unit::default());
    }
    let [plain, address, lds] = ["-fno-sanitize=all", MODES[0], MODES[1]]
        .map(|mode| measure(amdcc, job, mode, folder.path()));
    let (plain, address, lds) = (plain?, address?, lds?);
    let kernels = plain.kernels.iter().filter(|(_, it)| it.lds_bytes != 0 || it.has_lds_argument);
    let costs = kernels.map(|(name, _)| [&plain, &address, &lds].map(|it| it.kernels[name]));
    Ok(Unit { kernels: costs.collect(), warnings: [address.warnings, lds.warnings] })
}

/// `opt-22` with no pass is the reference. In a second copy, every kernel opts out.
fn check_untouched(amdcc: &Path, ir: &str, uses_lds: bool, folder: &Path) -> Result<()> {
    let opt_out = |line: &str| match line.starts_with("define") && line.contains("amdgpu_kernel") {
        true => line.replacen(" #", " disable_sanitizer_instrumentation #", 1) + "\n",
        false => line.to_owned() + "\n",
    };
    let idle: &[_] = if uses_lds { &["-w"] } else { &["-w", MODES[1]] };
    for (text, flags) in [(ir.to_owned(), idle), (ir.lines().map(opt_out).collect(), &MODES)] {
        fs::write(folder.join("unit.ll"), text)?;
        let print =
            |command: &mut Command| process::output(command.arg("unit.ll").current_dir(folder));
        let reference = print(Command::new("opt-22").arg("-S"))?;
        for flag in flags {
            ensure!(
                print(Command::new(amdcc).args(["-nogpulib", flag]))? == reference,
                "the IR changes with `{flag}`"
            );
        }
    }
    Ok(())
}

fn measure(amdcc: &Path, job: &Job, mode: &str, folder: &Path) -> Result<Object> {
    let object = folder.join("unit.o");
    let mut command = job.with(&["-O2", "-c", "-fdiagnostics-format=clang", mode]).amdcc(amdcc);
    let done = process::run(command.arg("-o").arg(&object))?;
    ensure!(done.status.success(), "{mode}: {}", done.stderr);
    let warnings = done.stderr.matches("[lds-not-").count();
    Ok(Object { kernels: kernels::read(&object)?, warnings })
}

//! What the kernels of the examples and the corpus take, from clang and from amdcc.
//!
//! Both link the same device libraries, since a call that stays undefined hides what a kernel needs.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tempfile::TempDir;

use crate::clang::Clang;
use crate::job::Job;
use crate::kernels::{self, Kernel, Kernels};
use crate::statistics::geometric_mean;
use crate::{corpus, process, rocm};

struct Unit {
    /// An example, or a package of the corpus.
    row: String,
    /// `None` for an example with a type or a builtin that clang lacks.
    clang: Option<Kernels>,
    plain: Kernels,
    scalarized: Kernels,
}

pub fn run(filter: &str) -> Result<()> {
    let (amdcc, clang) = (process::build_amdcc("release")?, Clang::find()?);
    let mut jobs = examples(&amdcc)?;
    jobs.retain(|job| job.name.contains(filter));
    jobs.extend(corpus::jobs(filter)?);
    ensure!(!jobs.is_empty(), "nothing matches `{filter}`");
    let libraries = rocm::library_flag()?;
    jobs.iter_mut().for_each(|job| job.flags.push(libraries.clone()));

    let units = jobs.par_iter().map(|job| measure(&amdcc, &clang, job).context(job.name.clone()));
    let units = units.collect::<Result<Vec<_>>>()?;
    println!("Each cell is clang 22 / amdcc / amdcc with `-fscalarize-data`.\n");
    println!(
        "| Source | Kernels | `s_buffer_load`s | VGPRs, mean | LDS bytes | Scratch bytes | Instructions |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    units.chunk_by(|a, b| a.row == b.row).for_each(print_row);
    print_ratios(&units);
    print_changes(&units);
    Ok(())
}

/// Each is OpenCL C 1.2 if it can be. Clang 22 may not find a library function that takes a generic
/// pointer, since the libraries of another release spell its name differently.
fn examples(amdcc: &Path) -> Result<Vec<Job>> {
    let (directory, mut jobs) = (crate::workspace().join("examples"), Vec::new());
    for entry in fs::read_dir(&directory)? {
        let file = entry?.file_name().display().to_string();
        let job = Job { name: format!("examples/{file}"), ..Job::new(&directory, &file) };
        if job.is_opencl() {
            let check = process::run(&mut job.with(&["-fsyntax-only"]).amdcc(amdcc))?;
            jobs.push(if check.status.success() { job } else { job.with(&["-cl-std=CL2.0"]) });
        }
    }
    jobs.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(jobs)
}

fn measure(amdcc: &Path, clang: &Clang, job: &Job) -> Result<Unit> {
    let (job, folder) = (job.with(&["-O2", "-w", "-c"]), TempDir::new()?);
    let compile = |mut command: Command| {
        let object = folder.path().join("unit.o");
        process::output(command.arg("-o").arg(&object))?;
        let undefined = process::output(Command::new("llvm-nm-22").arg("-uj").arg(&object))?;
        if let Some(symbol) = undefined.lines().next() {
            let compiler = command.get_program().display();
            eprintln!("warning: {}: {compiler} leaves `{symbol}` undefined", job.name);
        }
        kernels::read(&object)
    };
    let theirs = compile(clang.driver(&job));
    let package = job.name.split_once(".tsv").map(|(list, _)| list);
    Ok(Unit {
        row: package.unwrap_or(&job.name).to_owned(),
        clang: if package.is_some() { Some(theirs?) } else { theirs.ok() },
        plain: compile(job.amdcc(amdcc))?,
        scalarized: compile(job.with(&["-fscalarize-data"]).amdcc(amdcc))?,
    })
}

fn print_row(units: &[Unit]) {
    let count: usize = units.iter().map(|unit| unit.plain.len()).sum();
    let builds: [Option<Vec<_>>; 3] = [
        units.iter().map(|unit| unit.clang.as_ref()).collect(),
        units.iter().map(|unit| Some(&unit.plain)).collect(),
        units.iter().map(|unit| Some(&unit.scalarized)).collect(),
    ];
    let cell = |figure: fn(&Kernel) -> i64, divisor: usize| {
        let total = |build: &Vec<&Kernels>| {
            let sum: i64 = build.iter().flat_map(|kernels| kernels.values()).map(figure).sum();
            format!("{:.*}", usize::from(divisor > 1), sum as f64 / divisor as f64)
        };
        builds.each_ref().map(|build| build.as_ref().map_or("–".to_owned(), total)).join(" / ")
    };
    let cells = [
        cell(|kernel| kernel.scalar_buffer_loads, 1),
        cell(|kernel| kernel.vgprs, count),
        cell(|kernel| kernel.lds_bytes, 1),
        cell(|kernel| kernel.scratch_bytes, 1),
        cell(|kernel| kernel.instructions, 1),
    ];
    println!("| `{}` | {count} | {} |", units[0].row, cells.join(" | "));
}

/// Kernel by kernel, so that a few large ones do not decide the result.
fn print_ratios(units: &[Unit]) {
    let pairs = Vec::from_iter(units.iter().flat_map(|unit| {
        let both = |(name, ours)| Some((name, ours, unit.clang.as_ref()?.get(name)?));
        unit.plain.iter().filter_map(both)
    }));
    println!("\n| Over clang's, in {} kernels | Geometric mean | Highest |", pairs.len());
    println!("| --- | --- | --- |");
    let row = |title: &str, figure: fn(&Kernel) -> i64| {
        let ratios = pairs.iter().map(|(name, ours, theirs)| {
            (figure(ours).max(1) as f64 / figure(theirs).max(1) as f64, name)
        });
        let mean = geometric_mean(ratios.clone().map(|it| it.0));
        if let Some((highest, name)) = ratios.max_by(|left, right| left.0.total_cmp(&right.0)) {
            println!("| {title} | {mean:.3} | {highest:.2}, `{name}` |");
        }
    };
    row("Code bytes", |kernel| kernel.code_bytes);
    row("VGPRs", |kernel| kernel.vgprs);
    let spilling = pairs.iter().filter(|(_, ours, theirs)| ours.spills > 0 && theirs.spills == 0);
    let names = Vec::from_iter(spilling.map(|(name, ..)| name));
    println!("\n{} kernels spill where clang's do not: {names:?}", names.len());
}

/// A mean hides the kernels that gain and those that lose.
fn print_changes(units: &[Unit]) {
    let pairs = units.iter().flat_map(|unit| unit.plain.values().zip(unit.scalarized.values()));
    let changes: Vec<_> = pairs.map(|(plain, scalarized)| scalarized.vgprs - plain.vgprs).collect();
    let count = |sign| changes.iter().filter(|change| change.signum() == sign).count();
    println!(
        "\nWith `-fscalarize-data`, {} kernels take fewer VGPRs, {} more, and {} as many.",
        count(-1),
        count(1),
        count(0)
    );
}

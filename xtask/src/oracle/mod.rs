//! Compares amdcc with clang 22 on the test cases and the corpus.
//!
//! Both must give the same verdict, the same lines with errors and the same type layouts. For the
//! corpus, amdcc's IR must also be valid, present the same interface as clang's, and link into a
//! code object whose kernels are launched as clang's are.

mod code_object;
mod hip;
mod interface;
mod layout;
mod libclang;
mod libraries;
mod ninja;
mod report;
mod verdict;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::PathBuf;
use std::process::Command;

use amdcc_expectation::Case;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tempfile::TempPath;

use self::verdict::Verdict;
use crate::clang::Clang;
use crate::job::Job;
use crate::{corpus, process, rocm, sweep};

struct Oracle {
    amdcc: PathBuf,
    clang: Clang,
}

enum Check {
    /// The runs of a case.
    Agrees(Vec<Job>),
    /// The runs of a case with `clang_differs`.
    Differs(Vec<Job>),
    Layouts(Job),
    Ir(Job),
    /// Its debug information must be valid. It is not linked, since at `-O0` C leaves some units'
    /// `inline` functions undefined.
    DebugObject(Job),
    CodeObject(Job),
    HipRecipe,
    Report(sweep::Depth),
    Ninja,
    Libraries,
}

pub fn run(depth: sweep::Depth, filter: &str) -> Result<()> {
    let oracle = Oracle { amdcc: process::build_amdcc("dev")?, clang: Clang::find()? };
    let mut checks = case_checks(filter)?;
    checks.extend(corpus_checks(filter)?);
    checks.extend("hip".contains(filter).then_some(Check::HipRecipe));
    checks.extend("report".contains(filter).then_some(Check::Report(depth)));
    checks.extend("ninja".contains(filter).then_some(Check::Ninja));
    checks.extend("libraries".contains(filter).then_some(Check::Libraries));
    let swept = sweep::run(depth, filter, &oracle.amdcc, &oracle.clang)?;
    ensure!(!checks.is_empty() || swept.is_some(), "nothing matches `{filter}`");

    let failures = (checks.iter().par_bridge())
        .filter_map(|check| oracle.check(check).err())
        .inspect(|error| println!("FAIL {error:#}\n"))
        .count();
    if !checks.is_empty() {
        println!("{} of {} checks passed", checks.len() - failures, checks.len());
    }
    ensure!(failures + swept.unwrap_or(0) == 0, "amdcc and clang disagree");
    Ok(())
}

fn case_checks(filter: &str) -> Result<Vec<Check>> {
    let mut checks = Vec::new();
    for case in Case::all()? {
        let name = case.source.strip_prefix(crate::workspace())?.display().to_string();
        if !name.contains(filter) || name.ends_with(".ll") {
            continue;
        }
        let job = |flags: Vec<String>| Job {
            name: format!("{name} {}", flags.join(" ")),
            directory: case.directory().to_owned(),
            file: case.file_name(),
            flags,
        };
        for expected in &case.expectations {
            let runs = expected.runs().into_iter().map(job).collect();
            checks.push(match expected.clang_differs {
                Some(_) => Check::Differs(runs),
                None => Check::Agrees(runs),
            });
        }
    }
    Ok(checks)
}

fn corpus_checks(filter: &str) -> Result<Vec<Check>> {
    let mut checks = Vec::new();
    for unit in corpus::jobs(filter)? {
        let libraries = rocm::library_flag()?;
        let [plain, optimized] = ["-O0", "-O2"]
            .map(|level| Job { name: format!("{} {level}", unit.name), ..unit.with(&[level]) });
        checks.push(Check::DebugObject(plain.with(&["-g", &libraries])));
        checks.push(Check::CodeObject(optimized.with(&[&libraries])));
        let name = format!("{} scalarized", unit.name);
        checks.push(Check::Ir(Job { name, ..plain.with(&["-fscalarize-data"]) }));
        checks.extend([Check::Ir(plain), Check::Ir(optimized), Check::Layouts(unit)]);
    }
    Ok(checks)
}

impl Oracle {
    fn check(&self, check: &Check) -> Result<()> {
        let named = |job: &Job, check: fn(&Oracle, &Job) -> Result<()>| {
            check(self, job).context(job.name.clone())
        };
        let amdcc = &self.amdcc;
        match check {
            Check::Agrees(runs) => runs.iter().try_for_each(|job| named(job, Oracle::agrees)),
            Check::Differs(runs) => self.still_differs(runs).context(runs[0].name.clone()),
            Check::Layouts(job) => named(job, Oracle::ends_with_same_layouts),
            Check::Ir(job) => named(job, Oracle::same_interface),
            Check::DebugObject(job) => named(job, Oracle::valid_debug_information),
            Check::CodeObject(job) => named(job, Oracle::same_launch),
            Check::HipRecipe => hip::follow_recipe(amdcc).context("the HIP recipe"),
            Check::Report(depth) => report::check(amdcc, *depth).context("--report"),
            Check::Ninja => ninja::rebuilds_what_uses_a_header(amdcc).context("the CMake example"),
            Check::Libraries => libraries::every_function_links(amdcc).context("device libraries"),
        }
    }

    fn agrees(&self, job: &Job) -> Result<()> {
        let (ours, theirs) = self.verdicts(job)?;
        ensure!(ours == theirs, "amdcc {ours}, but clang {theirs}");
        let has_types = ours == Verdict::Accepts && !job.has("-E");
        if has_types { self.same_layouts(job) } else { Ok(()) }
    }

    fn still_differs(&self, runs: &[Job]) -> Result<()> {
        let mut differs = false;
        for job in runs {
            let (ours, theirs) = self.verdicts(job)?;
            differs = differs
                || ours != theirs
                || ours == Verdict::Accepts
                    && !job.has("-E")
                    && layout::of_amdcc(job)? != libclang::layouts(job, &self.clang)?;
        }
        ensure!(differs, "`clang_differs` is set, but clang agrees");
        Ok(())
    }

    fn verdicts(&self, job: &Job) -> Result<(Verdict, Verdict)> {
        Ok((Verdict::of_amdcc(job, &self.amdcc)?, Verdict::of_clang(job, &self.clang)?))
    }

    /// The layouts are read in this process, so it first sees that the check ends.
    fn ends_with_same_layouts(&self, job: &Job) -> Result<()> {
        self.amdcc_output(job, "-fsyntax-only")?;
        self.same_layouts(job)
    }

    fn same_layouts(&self, job: &Job) -> Result<()> {
        same("layouts", &layout::of_amdcc(job)?, &libclang::layouts(job, &self.clang)?)
    }

    fn same_interface(&self, job: &Job) -> Result<()> {
        let ours = self.amdcc_output(job, "-emit-llvm")?;
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, &ours)?;
        let verify = ["-passes=verify", "-disable-output"];
        process::output(Command::new("opt-22").args(verify).arg(file.path()))?;

        let theirs =
            process::output(&mut self.clang.command(&job.with(&["-emit-llvm", "-o", "-"])))?;
        same("kernels", &interface::kernels(&ours), &interface::kernels(&theirs))?;
        if job.has("-O0") {
            let (ours, mut theirs) = (interface::imports(&ours), interface::imports(&theirs));
            theirs.retain(|import| ours.contains(import) || !interface::is_expanded(import));
            same("library calls", &ours, &theirs)?;
        }
        Ok(())
    }

    fn valid_debug_information(&self, job: &Job) -> Result<()> {
        code_object::check_debug_information(&self.make(job, ".o")?)
    }

    fn same_launch(&self, job: &Job) -> Result<()> {
        // Clang does not link all that it compiles.
        let theirs = tempfile::NamedTempFile::new()?.into_temp_path();
        // The metadata then has the arguments' names, as amdcc's always does.
        let flags = ["-fno-discard-value-names", "-c", "-o"];
        process::output(self.clang.driver(job).args(flags).arg(&theirs))?;
        let linked = self.make(job, ".hsaco")?;
        code_object::check_symbols(&linked)?;
        let ours = code_object::launch_facts(&linked)?;
        same("code objects", &ours, &code_object::launch_facts(&theirs)?)
    }

    fn make(&self, job: &Job, extension: &str) -> Result<TempPath> {
        let file = tempfile::Builder::new().suffix(extension).tempfile()?.into_temp_path();
        process::output(
            job.amdcc(&self.amdcc).args(["-fdiagnostics-format=clang", "-o"]).arg(&file),
        )?;
        Ok(file)
    }

    fn amdcc_output(&self, job: &Job, action: &str) -> Result<String> {
        let job = job.with(&[action, "-o", "-", "-fdiagnostics-format=clang"]);
        process::output(&mut job.amdcc(&self.amdcc))
    }
}

fn same<T: Ord + Display>(what: &str, ours: &BTreeSet<T>, theirs: &BTreeSet<T>) -> Result<()> {
    let only = |name: &str, these: &BTreeSet<T>, others| -> String {
        these.difference(others).take(5).map(|item| format!("\n  only {name}: {item}")).collect()
    };
    ensure!(
        ours == theirs,
        "the {what} differ{}{}",
        only("amdcc", ours, theirs),
        only("clang", theirs, ours)
    );
    Ok(())
}

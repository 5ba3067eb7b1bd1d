//! Whether a compiler accepts a job, and if not, on which lines it finds errors.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::clang::Clang;
use crate::job::Job;
use crate::process::{self, Finished};

#[derive(PartialEq)]
pub enum Verdict {
    Accepts,
    /// Each entry is `file:line`.
    Refuses(BTreeSet<String>),
    Crashes,
}

impl Verdict {
    pub fn of_amdcc(job: &Job, amdcc: &Path) -> Result<Verdict> {
        let mut job = job.with(&["-fdiagnostics-format=clang", "-o", "-"]);
        job.flags.insert(0, "-ferror-limit=0".to_owned());
        let finished = process::run(&mut job.amdcc(amdcc))?;
        let Finished { status, stderr, .. } = &finished;
        ensure!(matches!(status.code(), Some(0 | 1)), "amdcc: {status}\n{stderr}");
        Ok(Verdict::read(&finished))
    }

    /// Clang finds a missing target feature only while it emits IR, so it always goes that far.
    pub fn of_clang(job: &Job, clang: &Clang) -> Result<Verdict> {
        let action = match job.output_action() {
            Some("-c") => "-emit-obj",
            action => action.unwrap_or("-emit-llvm"),
        };
        let job = job.without_action().with(&[action, "-fno-caret-diagnostics", "-o", "-"]);
        let finished = process::run(&mut clang.command(&job))?;
        let stderr = &finished.stderr;
        ensure!(!stderr.contains("error: unknown argument"), "`cc1_flags` lacks a flag: {stderr}");
        Ok(Verdict::read(&finished))
    }

    fn read(finished: &Finished) -> Verdict {
        match finished.status.code() {
            Some(0) => Verdict::Accepts,
            Some(1) => Verdict::Refuses(finished.stderr.lines().filter_map(error_line).collect()),
            _ => Verdict::Crashes,
        }
    }
}

fn error_line(line: &str) -> Option<String> {
    let (place, rest) = line.split_once(": ")?;
    let (file_and_line, _column) = place.rsplit_once(':')?;
    let is_error = rest.starts_with("error: ") || rest.starts_with("fatal error: ");
    is_error.then(|| file_and_line.trim_start_matches("./").to_owned())
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Accepts => f.write_str("accepts it"),
            Verdict::Refuses(lines) => write!(f, "refuses it at {lines:?}"),
            Verdict::Crashes => f.write_str("crashes"),
        }
    }
}

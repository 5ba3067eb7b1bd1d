//! Runs either compiler on generated source, with caps on its time and memory.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use amdcc_calls::{Call, FIRST_LINE, one_per_line};
use anyhow::{Result, ensure};

use crate::clang::Clang;
use crate::job::Job;
use crate::process::{self, Finished};

const FILE: &str = "probe.cl";
const MEMORY_BYTES: u64 = 4 << 30;
/// Each second of processor time is for this much source, many times what it needs.
const BYTES_PER_SECOND: usize = 4096;

/// With the flags that choose the language and the target.
pub enum Compiler<'a> {
    Amdcc(&'a Path, &'a [String]),
    Clang(&'a Clang, &'a [String]),
}

impl Compiler<'_> {
    pub fn run(&self, source: &str, action: &[&str]) -> Result<Finished> {
        let directory = tempfile::tempdir()?;
        std::fs::write(directory.path().join(FILE), source)?;
        let (Compiler::Amdcc(_, flags) | Compiler::Clang(_, flags)) = self;
        let job = Job { flags: flags.to_vec(), ..Job::new(directory.path(), FILE) };
        let job = job.with(action).with(&["-w", "-ferror-limit=0", "-o", "-"]);
        let command = match self {
            Compiler::Amdcc(path, _) => job.with(&["-fdiagnostics-format=clang"]).amdcc(path),
            Compiler::Clang(clang, _) => clang.command(&job.with(&["-fno-caret-diagnostics"])),
        };
        // The probes need no library, whose declarations take most of a short run of clang.
        let arguments = command.get_args().filter(|&it| it != "-finclude-default-header");
        let seconds = 1 + source.len() / BYTES_PER_SECOND;
        process::run(
            Command::new("nice")
                .args([
                    "-n1",
                    "prlimit",
                    "--core=0",
                    &format!("--cpu={seconds}"),
                    &format!("--as={MEMORY_BYTES}"),
                ])
                .arg(command.get_program())
                .args(arguments)
                .env("LLVM_DISABLE_SYMBOLIZATION", "1")
                .current_dir(&job.directory),
        )
    }

    /// The first error of each call that is refused, by the call's position.
    pub fn refusals(&self, calls: &[&Call], action: &[&str]) -> Result<BTreeMap<usize, String>> {
        let finished = self.run(&one_per_line(calls.iter().copied()), action)?;
        let errors = finished.stderr.lines().rev().filter_map(|line| {
            let (place, message) = line.strip_prefix(FILE)?.split_once(": error: ")?;
            let line: usize = place.split(':').nth(1)?.parse().ok()?;
            Some((line.checked_sub(FIRST_LINE)?, message.to_owned()))
        });
        let errors = BTreeMap::from_iter(errors);
        let expected = i32::from(!errors.is_empty());
        ensure!(finished.status.code() == Some(expected), "{}", reason(&finished));
        Ok(errors)
    }
}

/// Why a compiler failed, in one line.
pub fn reason(finished: &Finished) -> String {
    let message = finished.stderr.lines().find(|line| line.contains("error")).unwrap_or_default();
    format!("{}: {message:.160}", finished.status)
}

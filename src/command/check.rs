//! `amdcc check`: checks each entry of a compilation database, and says each mistake once.

use std::path::{Path, PathBuf};

use amdcc_diagnostics::{Merged, Report, sort_by_place};
use amdcc_syntax::Disk;
use rayon::prelude::*;

use super::inputs::{self, Input};
use super::{Findings, HOST, Status};
use crate::Error;
use crate::check::{Check, Verdict, in_parallel, merged, on, targets_of};
use crate::invocation::Invocation;
use crate::messages::{NoEntries, NoEntryFor, Unsupported};
use crate::project::{self, Build, DATABASES, Entry, shortest};

/// A diagnostic names this many of the entries that give it.
const MOST_NAMED: usize = 3;

/// The entries that were checked, and all their verdicts.
#[derive(Default)]
struct Results<'a> {
    entries: Vec<&'a Entry>,
    verdicts: Vec<Verdict>,
    /// For each verdict, its entry's position.
    owners: Vec<usize>,
}

/// If files are named, only their entries are checked. `arguments` is the whole command line.
pub(super) fn check(
    invocation: &Invocation,
    arguments: &[String],
    findings: &mut Findings,
) -> Result<Status, Error> {
    if invocation.report || invocation.concat || invocation.output.is_some() {
        let what = "`--report`, `--concat` or `-o` for a whole database".to_owned();
        return Err(Error::new(Unsupported { what }));
    }
    let path = database(invocation.database.as_deref());
    let entries = chosen(project::read_database(&path)?, &invocation.inputs)?;
    let outcomes: Vec<_> =
        in_parallel(|| Ok(entries.par_iter().map(|it| check_entry(it, arguments)).collect()))?;

    let (mut results, mut status) = (Results::default(), Status::Success);
    for (entry, outcome) in entries.iter().zip(outcomes) {
        let Some(outcome) = outcome.transpose() else { continue };
        let verdicts = outcome.unwrap_or_else(|error| {
            status = Status::WrongUsage;
            vec![Verdict { targets: Vec::new(), diagnostics: error.diagnostics().to_vec() }]
        });
        results.add(entry, verdicts);
    }
    if results.entries.is_empty() {
        return Err(Error::new(NoEntries { path: path.display().to_string() }));
    }
    findings.reports.extend(results.reports());
    findings.summary = results.summary(entries.len() - results.entries.len());
    let builds = results.verdicts.iter().all(Verdict::builds);
    Ok(status.max(if builds { Status::Success } else { Status::InputErrors }))
}

fn database(given: Option<&Path>) -> PathBuf {
    match given {
        Some(file) if !file.is_dir() => file.to_owned(),
        _ => {
            let [usual, other] = DATABASES.map(|name| given.unwrap_or(Path::new("")).join(name));
            if usual.exists() || !other.exists() { usual } else { other }
        }
    }
}

fn chosen(mut entries: Vec<Entry>, files: &[String]) -> Result<Vec<Entry>, Error> {
    entries.iter_mut().for_each(|entry| entry.file = shortest(&entry.file));
    let wanted = Vec::from_iter(files.iter().map(|file| shortest(file.as_ref())));
    if let Some(absent) = wanted.iter().find(|&file| !entries.iter().any(|it| it.file == *file)) {
        return Err(Error::new(NoEntryFor { path: absent.display().to_string() }));
    }
    entries.retain(|entry| wanted.is_empty() || wanted.contains(&entry.file));
    Ok(entries)
}

/// `None` for a file in a language that amdcc does not have, such as a host program's C++.
fn check_entry(entry: &Entry, arguments: &[String]) -> Result<Option<Vec<Verdict>>, Error> {
    if inputs::is_in_other_language(&entry.file) {
        return Ok(None);
    }
    let Build { inputs, kind, mut options, warnings } = entry.build(arguments)?;
    let (main, kind) = inputs::join(&inputs, kind, &mut options)?;
    let source = &Input { path: &main, kind }.read()?;
    let mut verdicts = Check { source, options: &options, files: &Disk, host: Some(HOST) }.run()?;
    verdicts.push(Verdict { targets: Vec::new(), diagnostics: warnings });
    Ok(Some(verdicts))
}

impl<'a> Results<'a> {
    fn add(&mut self, entry: &'a Entry, verdicts: Vec<Verdict>) {
        self.verdicts.extend(verdicts);
        self.owners.resize(self.verdicts.len(), self.entries.len());
        self.entries.push(entry);
    }

    fn reports(&self) -> Vec<Report> {
        let describe = |checks: &[usize]| {
            let targets = targets_of(checks.iter().map(|&check| &self.verdicts[check]));
            if targets.is_empty() { format!("in {}", self.list(checks)) } else { on(&targets) }
        };
        let with_entries = |Merged { mut report, checks }| {
            if report.location.is_none() || self.is_in_some_variants_only(&checks) {
                let line = format!("this comes from {}", self.list(&checks));
                report.help = Some(report.help.map_or(line.clone(), |it| format!("{it}\n{line}")));
            }
            report
        };
        let mut reports = Vec::from_iter(merged(&self.verdicts, describe).map(with_entries));
        sort_by_place(&mut reports);
        reports
    }

    fn summary(&self, skipped: usize) -> String {
        let mut failures = Vec::new();
        let verdicts = Vec::from_iter(self.owners.iter().zip(&self.verdicts));
        for own in verdicts.chunk_by(|(a, _), (b, _)| a == b) {
            let failed = Vec::from_iter(own.iter().map(|(_, it)| *it).filter(|it| !it.builds()));
            let name = || self.name(*own[0].0);
            match targets_of(failed.iter().copied()).as_slice() {
                _ if failed.is_empty() => {}
                [] => failures.push(format!("  fails  {}\n", name())),
                targets => failures.push(format!("  fails  {}, {}\n", name(), on(targets))),
            }
        }
        let (total, built) = (self.entries.len(), self.entries.len() - failures.len());
        let others = if skipped > 0 { format!(", and {skipped} skipped") } else { String::new() };
        format!("Entries that build: {built} of {total}{others}\n{}", failures.concat())
    }

    /// Whether a file of these checks has another entry, which is not among them.
    fn is_in_some_variants_only(&self, checks: &[usize]) -> bool {
        let owners = self.owners_of(checks);
        let mut others = (0..self.entries.len()).filter(|it| owners.binary_search(it).is_err());
        others
            .any(|other| owners.iter().any(|&it| self.entries[it].file == self.entries[other].file))
    }

    fn list(&self, checks: &[usize]) -> String {
        let owners = self.owners_of(checks);
        let names = owners.iter().take(MOST_NAMED).map(|&owner| format!("`{}`", self.name(owner)));
        let more = owners.len().saturating_sub(MOST_NAMED);
        let parts = names.chain((more > 0).then(|| format!("{more} more")));
        amdcc_builtins::listed(&Vec::from_iter(parts), "and")
    }

    fn owners_of(&self, checks: &[usize]) -> Vec<usize> {
        let mut owners = Vec::from_iter(checks.iter().map(|&check| self.owners[check]));
        owners.dedup();
        owners
    }

    /// The entry's file, and the arguments that not every entry of that file has.
    fn name(&self, owner: usize) -> String {
        let entry = self.entries[owner];
        let variants = self.entries.iter().filter(|other| other.file == entry.file);
        let variants = Vec::from_iter(variants.map(|other| other.settings()));
        let is_own = |setting: &String| !variants.iter().all(|other| other.contains(setting));
        let own = entry.settings().into_iter().filter(is_own).map(|setting| format!(" {setting}"));
        format!("{}{}", entry.file.display(), String::from_iter(own))
    }
}

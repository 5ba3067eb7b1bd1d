//! Joins the reports of several checks, such as one for each processor.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use crate::{Location, Report, Severity};

/// One mistake, and the checks that found it.
#[derive(Debug)]
pub struct Merged {
    pub report: Report,
    /// Positions in the list of checks, ascending.
    pub checks: Vec<usize>,
}

#[derive(PartialEq, Eq, Hash)]
struct Identity<'a> {
    code: &'a str,
    severity: Severity,
    message: &'a str,
    /// Its location, and then its way through macros.
    places: Vec<(PathBuf, u32, u32)>,
}

/// Each distinct report once, in the order in which they first appear.
///
/// Where checks give different help, each gets a line that starts with what `describe` says of
/// them. A fix is kept only if they all offer it.
pub fn merge(checks: &[&[Report]], describe: impl Fn(&[usize]) -> String) -> Vec<Merged> {
    let mut positions = HashMap::new();
    let mut mistakes: Vec<Vec<(usize, &Report)>> = Vec::new();
    for (check, &reports) in checks.iter().enumerate() {
        for report in reports {
            let position = *positions.entry(identity(report)).or_insert_with(|| {
                mistakes.push(Vec::new());
                mistakes.len() - 1
            });
            mistakes[position].push((check, report));
        }
    }
    mistakes.iter().map(|versions| join(versions, &describe)).collect()
}

/// Orders reports by file, as the files first appear, and then by place.
pub fn sort_by_place(reports: &mut [Report]) {
    let mut files = HashMap::new();
    for location in reports.iter().filter_map(|report| report.location.as_ref()) {
        let rank = files.len();
        files.entry(location.file.clone()).or_insert(rank);
    }
    reports.sort_by_key(|report| {
        let place = report.location.as_ref().map(|at| (files[&at.file], at.line, at.column));
        (place.is_none() && report.is_error(), place)
    });
}

fn identity(report: &Report) -> Identity<'_> {
    let locations = report.location.iter().chain(report.expansions.iter().map(|it| &it.location));
    let place = |at: &Location| (without_detours(&at.file), at.line, at.column);
    let Report { code, severity, ref message, .. } = *report;
    Identity { code, severity, message, places: locations.map(place).collect() }
}

/// Units in different directories reach one header as `a/../x.h` and `b/../x.h`.
fn without_detours(path: &str) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in Path::new(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if direct.file_name().is_some() => _ = direct.pop(),
            _ => direct.push(part),
        }
    }
    direct
}

fn join(versions: &[(usize, &Report)], describe: impl Fn(&[usize]) -> String) -> Merged {
    let mut report = versions[0].1.clone();
    let mut checks = Vec::new();
    let mut helps: Vec<(&str, Vec<usize>)> = Vec::new();
    for &(check, version) in versions {
        if checks.last() == Some(&check) {
            continue;
        }
        checks.push(check);
        report.fixes.retain(|fix| version.fixes.contains(fix));
        let Some(help) = &version.help else { continue };
        match helps.iter_mut().find(|(known, _)| known == help) {
            Some((_, givers)) => givers.push(check),
            None => helps.push((help, vec![check])),
        }
    }
    if helps.first().is_some_and(|(_, givers)| *givers != checks) {
        let lines = helps.iter().map(|(help, givers)| format!("{}: {help}", describe(givers)));
        report.help = Some(lines.collect::<Vec<_>>().join("\n"));
    }
    Merged { report, checks }
}

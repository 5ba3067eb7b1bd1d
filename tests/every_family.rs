//! What the check accepts reaches an object, also on processors that a case was not written for.
//!
//! `AMDCC_SETTINGS=44` tries each case on every target at every level.

use std::process::{Command, Output};

use amdcc_expectation::{Case, Severity};
use rayon::prelude::*;

const TARGETS: [&str; 11] = [
    "-mcpu=verde",
    "-mcpu=gfx700",
    "-mcpu=gfx803",
    "-mcpu=gfx906",
    "-mcpu=gfx90a",
    "-mcpu=gfx950",
    "-mcpu=gfx1010",
    "-mcpu=gfx1030 -mwavefrontsize64",
    "-mcpu=gfx1151",
    "-mcpu=gfx1201 -mwavefrontsize64",
    "-mcpu=gfx1250",
];
const LEVELS: [&str; 4] = ["-O0", "-O2", "-O0 -g", "-Os -g"];

#[test]
fn each_case_on_other_targets_by_turns() {
    let settings_each = std::env::var("AMDCC_SETTINGS").map_or(1, |count| count.parse().unwrap());
    let mut cases = Case::all().unwrap();
    cases.retain(is_valid_source);
    let runs = cases.iter().enumerate().flat_map(|(index, case)| {
        // The lengths share no factor, so the turns meet every pair.
        let setting = |turn| [TARGETS[turn % TARGETS.len()], LEVELS[turn % LEVELS.len()]].join(" ");
        (index..index + settings_each).map(move |turn| (case, setting(turn)))
    });
    let objects = Vec::from_iter(runs).into_par_iter().map(|(case, it)| makes_object(case, &it));
    let objects: Vec<_> = objects.collect();
    let failures = Vec::from_iter(objects.iter().filter_map(|it| it.clone().err()));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(objects.iter().filter(|&it| *it == Ok(true)).count() > objects.len() / 2);
}

fn is_valid_source(case: &Case) -> bool {
    let expected = &case.expectations[0];
    !case.file_name().ends_with(".ll")
        && !expected.runs()[0].iter().any(|flag| flag == "-E" || flag.starts_with("--offload-arch"))
        && expected.diagnostics.iter().all(|it| it.severity != Severity::Error)
}

/// `false` if the check refuses the case there.
fn makes_object(case: &Case, setting: &str) -> Result<bool, String> {
    let run = |action: &str| {
        let own = case.expectations[0].runs().remove(0);
        Command::new(env!("CARGO_BIN_EXE_amdcc"))
            .current_dir(case.directory())
            .args(own.iter().filter(|flag| *flag != "-emit-llvm"))
            .args(setting.split(' '))
            .args([&case.file_name(), "-w", "-nogpulib", action, "-o", "/dev/null"])
            .output()
            .expect("amdcc starts")
    };
    let failure = |Output { status, stderr, .. }| {
        let (source, said) = (case.source.display(), String::from_utf8_lossy(&stderr));
        Err(format!("{source} {setting}: {status}\n{said}"))
    };
    let check = run("-fsyntax-only");
    match check.status.code() {
        Some(0) => Some(run("-c")).filter(|it| !it.status.success()).map_or(Ok(true), failure),
        Some(1 | 2) => Ok(false),
        _ => failure(check),
    }
}

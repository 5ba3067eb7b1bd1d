//! Checks on the set of test cases as a whole.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use amdcc_expectation::{Case, files, is_source};

/// These trigger the codes that are about the command line or the machine, or need a huge input.
const COMMAND_TESTS: &[&str] = &[
    include_str!("cli/check.rs"),
    include_str!("cli/explain.rs"),
    include_str!("cli/limits.rs"),
    include_str!("cli/link.rs"),
    include_str!("cli/report.rs"),
    include_str!("cli/usage.rs"),
    include_str!("cli/sources.rs"),
    include_str!("cli/outputs.rs"),
    include_str!("cli/run.rs"),
    include_str!("cli/run_reports.rs"),
];

/// Codes that no test can trigger, in alphabetical order, each with the reason.
const UNTESTABLE: &[(&str, &str)] = &[
    ("internal-error", "it takes a bug in amdcc"),
    ("missing-linker", "the toolchain that builds the tests has `rust-lld`"),
];

#[test]
fn every_code_has_a_test() {
    let cases = Case::all().unwrap();
    let expectations = cases.iter().flat_map(|case| &case.expectations);
    let in_cases: BTreeSet<_> =
        expectations.flat_map(|it| &it.diagnostics).map(|it| it.code.as_str()).collect();
    let in_command_tests =
        |code| COMMAND_TESTS.iter().any(|text| text.contains(&format!("[{code}]")));
    let mut untested = amdcc::diagnostic_codes();
    untested.retain(|code| !in_cases.contains(code) && !in_command_tests(*code));
    let excused: Vec<_> = UNTESTABLE.iter().map(|&(code, _)| code).collect();
    assert_eq!(untested, excused, "the codes with no test are on the left");
}

#[test]
fn every_file_belongs_to_a_case() {
    let files = files().unwrap();
    let sources_beside = |path: &Path| {
        let stem = path.with_extension("");
        files.iter().filter(|other| is_source(other) && other.with_extension("") == stem).count()
    };
    let belongs = |path: &PathBuf| match path.extension().and_then(|it| it.to_str()) {
        Some("h") => true,
        Some("json") => sources_beside(path) == 1,
        _ => is_source(path) && files.contains(&path.with_extension("json")),
    };
    let orphans: Vec<_> = files.iter().filter(|path| !belongs(path)).collect();
    assert!(orphans.is_empty(), "one source goes with one JSON file, unlike {orphans:#?}");
}

#[test]
fn every_example_is_launched() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for entry in std::fs::read_dir(root.join("examples")).unwrap() {
        let example = entry.unwrap().path();
        // HIP needs clang, so the oracle runs it.
        if is_source(&example) {
            let source = root.join("tests/cases/examples").join(example.file_name().unwrap());
            let expectations = Case::load(&source).unwrap().expectations;
            assert!(expectations.iter().any(|it| it.buffers.is_some()), "{}", example.display());
        }
    }
}

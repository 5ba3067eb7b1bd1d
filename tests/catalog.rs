//! Checks on the set of test cases as a whole.

use std::path::{Path, PathBuf};

use amdcc_expectation::{files, is_source};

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

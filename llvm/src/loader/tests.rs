//! Libraries that must be refused. None gets as far as filling a slot.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::*;

/// A shared library that has `LLVMGetVersion`, giving `major`.1.0, and nothing else of LLVM.
fn library_of_version(directory: &TempDir, major: u32) -> PathBuf {
    let source = directory.path().join(format!("fake{major}.rs"));
    let text = format!(
        "#[no_mangle] pub extern \"C\" fn LLVMGetVersion(a: &mut u32, b: &mut u32, c: &mut u32) {{
            (*a, *b, *c) = ({major}, 1, 0);
        }}"
    );
    fs::write(&source, text).unwrap();
    let library = source.with_extension("so");
    let mut rustc = Command::new(Path::new(env!("BUILD_SYSROOT")).join("bin/rustc"));
    rustc.args(["--edition=2021", "--crate-type=cdylib", "-o"]).args([&library, &source]);
    assert!(rustc.status().unwrap().success());
    library
}

#[test]
fn a_named_file_that_is_missing_or_no_library_is_an_error() {
    let directory = TempDir::new().unwrap();
    let text = directory.path().join("text.so");
    fs::write(&text, "INPUT(libLLVM.so.22.1)").unwrap();
    for path in [directory.path().join("missing.so"), text] {
        let message = open_named(path.clone()).unwrap_err().to_string();
        let start = format!("`AMDCC_LLVM` names `{}`, which cannot be loaded (", path.display());
        assert!(message.starts_with(&start), "{message}");
    }
}

#[test]
fn another_library_is_not_llvm() {
    let defect = open(Path::new("libm.so.6")).unwrap_err();
    assert_eq!(defect, Defect::MissingFunction("LLVMGetVersion"));
}

#[test]
fn the_back_end_is_required() {
    let directory = TempDir::new().unwrap();
    assert_eq!(open(&library_of_version(&directory, 22)).unwrap_err(), Defect::NoBackEnd);
}

#[test]
fn a_failed_search_names_the_first_library_that_exists() {
    let directory = TempDir::new().unwrap();
    let guess = PathBuf::from("libLLVM-that-no-system-has.so");
    assert_eq!(open_first([guess.clone()].into_iter()).unwrap_err(), LoadError::NotFound);

    let path = library_of_version(&directory, 21);
    let error = open_first([guess, path.clone()].into_iter()).unwrap_err();
    let defect = Defect::WrongVersion(Version { major: 21, minor: 1, patch: 0 });
    assert_eq!(error, LoadError::Unusable { path, defect });
}

//! The library, as a program that depends on the crate uses it.

use std::panic::{RefUnwindSafe, UnwindSafe};

use amdcc::{Compilation, Emit, Error, Options, Source, SourceKind};

/// A private field could take one of these away unnoticed.
#[test]
fn every_type_can_be_shared_between_threads() {
    fn is_plain_data<T: Clone + Send + Sync + UnwindSafe + RefUnwindSafe + 'static>() {}
    is_plain_data::<(Source, Options, Compilation, Error)>();
}

#[test]
fn flags_may_be_any_strings_and_mean_what_they_do_to_the_command() {
    let flags: &[&str] = &["-P", "-D", "A=1", "-Wp,-DB=2"];
    let options = Options::from_flags(flags).unwrap();
    let source = Source::read("a.c", SourceKind::C, "A B".as_bytes()).unwrap();
    let compilation = amdcc::compile(&source, Emit::Preprocessed, &options).unwrap();
    assert_eq!(compilation.diagnostics, []);
    assert_eq!(compilation.output.unwrap().trim_ascii(), b"1 2");
}

#[test]
fn the_library_takes_no_flag_of_the_command() {
    for flag in ["-c", "-MD", "k.cl", "@flags"] {
        let error = Options::from_flags(["-O1", flag]).unwrap_err();
        assert_eq!(error.to_string(), format!("only the `amdcc` command takes `{flag}`"));
    }
}

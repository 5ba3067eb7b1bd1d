//! Warning flags and pragmas. The expected severities are clang's for the same flags.

use std::sync::Arc;

use amdcc_diagnostics::{
    Diagnostic, Loc, Origin, Policy, PragmaAction, PragmaLevel, Report, SourceFile, SourceMap,
    Span, WarningFlag, WarningPragma,
};

amdcc_diagnostics::diagnostics! {
    Missing => Fatal("missing", "");
    Wrong => Error("wrong", "");
    Strict => Strict("int-conversion", "");
    Plain => Warning("constant-conversion", "");
    InAll => Optional("unused-variable", "");
    InExtra => Optional("sign-compare", "");
    OnlyOurs => Optional("only-ours", "");
}

fn file(origin: Origin) -> (SourceMap, Loc) {
    let mut sources = SourceMap::default();
    let start = sources.add_file(Arc::new(SourceFile::new("a.c", *b"0123456789")), origin, None);
    (sources, start.unwrap())
}

fn flags(text: &str) -> Vec<WarningFlag> {
    let flag = |flag: &str| flag.strip_prefix("-W").map(WarningFlag::from_suffix);
    text.split_whitespace().map(|text| flag(text).unwrap_or(WarningFlag::Silence)).collect()
}

fn summary(reports: &[Report]) -> String {
    let entries = reports.iter().map(|report| format!("{}:{}", report.severity, report.code));
    entries.collect::<Vec<_>>().join(" ")
}

/// The first letter of the severity, or `-`, for each kind of warning in the order declared.
fn severities(flag_text: &str, origin: Origin) -> String {
    let (sources, start) = file(origin);
    let (span, flags) = (Span::new(start, 1), flags(flag_text));
    let policy = Policy::new(&flags, None, &[CODES]);
    let letter = |diagnostic| match policy.reports([diagnostic], &sources, &[]).first() {
        Some(report) if report.is_error() => 'e',
        Some(_) => 'w',
        None => '-',
    };
    let diagnostics = [
        Diagnostic::new(span, Strict),
        Diagnostic::new(span, Plain),
        Diagnostic::new(span, InAll),
        Diagnostic::new(span, InExtra),
        Diagnostic::new(span, OnlyOurs),
    ];
    diagnostics.into_iter().map(letter).collect()
}

#[test]
fn flags_apply_in_order() {
    for (flags, expected) in [
        ("", "ew---"),
        ("-Wall", "eww-w"),
        ("-Wextra", "ew-w-"),
        ("-Weverything", "ewwww"),
        ("-Wall -Wno-unused", "ew--w"),
        ("-Wno-unused -Wall", "eww-w"),
        ("-Wno-conversion", "-----"),
        ("-Wconversion", "ew---"),
        ("-Wno-int-conversion -Wint-conversion", "ww---"),
        ("-Werror", "ee---"),
        ("-Werror -Wno-error", "ew---"),
        ("-Werror=sign-compare", "ew-e-"),
        ("-Wno-error=conversion -Werror", "ww---"),
        ("-Wno-error=sign-compare", "ew---"),
        ("-w -Werror -Werror=sign-compare", "e----"),
        ("-w -Wno-error=int-conversion", "-----"),
    ] {
        assert_eq!(severities(flags, Origin::User), expected, "{flags}");
    }
}

#[test]
fn headers_that_the_user_did_not_write_are_quiet() {
    assert_eq!(severities("-Wall -Werror", Origin::System), "-----");
    assert_eq!(severities("-Wsystem-headers", Origin::System), "ew---");
    assert_eq!(severities("-Wsystem-headers", Origin::BuiltIn), "-----");
}

#[test]
fn pragmas_hold_from_their_place_until_popped() {
    let (sources, start) = file(Origin::User);
    let pragma = |offset, action| WarningPragma { loc: start.advanced(offset), action };
    let set = |level| PragmaAction::Set("conversion".to_owned(), level);
    let pragmas = [
        pragma(1, PragmaAction::Push),
        pragma(1, set(PragmaLevel::Ignored)),
        pragma(3, set(PragmaLevel::Warning)),
        pragma(5, PragmaAction::Pop),
    ];
    let found = [6, 4, 2, 0].map(|at| Diagnostic::new(Span::new(start.advanced(at), 1), Plain));
    let reports = Policy::new(&flags("-Werror"), None, &[CODES]).reports(found, &sources, &pragmas);
    let shown = reports.iter().map(|it| (it.location.as_ref().unwrap().column, it.is_error()));
    assert_eq!(shown.collect::<Vec<_>>(), [(1, true), (5, false), (7, true)]);
}

#[test]
fn nothing_follows_a_fatal_error_or_the_limit() {
    let (sources, start) = file(Origin::User);
    let at = |offset| Span::new(start.advanced(offset), 1);
    let found = [
        Diagnostic::new(at(3), Missing),
        Diagnostic::new(at(4), Wrong),
        Diagnostic::new(at(0), Wrong),
        Diagnostic::new(at(1), Plain),
    ];
    let shown =
        |limit| summary(&Policy::new(&[], limit, &[]).reports(found.clone(), &sources, &[]));
    assert_eq!(shown(Some(2)), "error:wrong warning:constant-conversion error:missing");
    assert_eq!(shown(Some(1)), "error:wrong warning:constant-conversion error:too-many-errors");
}

#[test]
fn only_a_name_that_nobody_has_is_unknown() {
    let flags = flags("-Wonly-ours -Wno-c++20-compat -Wformat=2 -Werror=unused-varaible");
    let unknown = Policy::new(&flags, None, &[CODES]).unknown_names(&[]);
    let help: Vec<_> = unknown.iter().map(|diagnostic| diagnostic.help.as_deref()).collect();
    assert_eq!(help, [Some("did you mean `unused-variable`?")]);
}

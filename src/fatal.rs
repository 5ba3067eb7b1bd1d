//! Gives a place to an error after which LLVM cannot go on.
//!
//! Its handler gets only a text and cannot return. So the reports that it may need are made
//! beforehand, for the calls through `asm` labels: the one kind of code that can lead to it.

use std::cell::RefCell;

use amdcc_diagnostics::{Diagnostic, Policy, Report, SourceMap, Span};
use amdcc_lower::fatal_error;

thread_local! {
    static SUSPECTS: RefCell<Option<Suspects>> = const { RefCell::new(None) };
}

/// Reports that lack only their message.
struct Suspects {
    by_label: Vec<(String, Report)>,
    /// For a reason that names no intrinsic.
    all: Report,
}

/// Runs `work`, during which a fatal error is laid on one of `calls`, each with its label.
pub(crate) fn suspecting<T>(
    calls: &[(&str, Span)],
    policy: &Policy,
    sources: &SourceMap,
    work: impl FnOnce() -> T,
) -> T {
    if calls.is_empty() {
        return work();
    }
    let at = |span| Diagnostic { span: Some(span), ..fatal_error("") };
    let report = |diagnostic| policy.reports([diagnostic], sources, &[]).remove(0);
    let mut all = fatal_error("");
    lay_on(calls, &mut all);
    let by_label = calls.iter().map(|&(label, span)| (label.to_owned(), report(at(span))));
    SUSPECTS.set(Some(Suspects { by_label: by_label.collect(), all: report(all) }));
    let outcome = work();
    SUSPECTS.set(None);
    outcome
}

/// Places an error of the back end that may come from any of `calls`.
pub(crate) fn lay_on(calls: &[(&str, Span)], error: &mut Diagnostic) {
    let Some((&(first, place), others)) = calls.split_first() else { return };
    error.span = Some(place);
    error.help(format!("`{first}` may be an intrinsic that the processor lacks for these types"));
    for &(label, span) in others {
        error.note(span, format!("`{label}` may also be the cause"));
    }
}

/// What the handler of fatal errors shows.
pub(crate) fn report(reason: &str) -> Report {
    let error = fatal_error(reason).into_report();
    let Some(Suspects { by_label, all }) = SUSPECTS.take() else { return error };
    let named = reason.split_once('%').and_then(|(_, rest)| rest.split_whitespace().next());
    let is_named = |label: &str| {
        let types = named.and_then(|name| label.strip_prefix(name));
        types.is_some_and(|it| it.is_empty() || it.starts_with('.'))
    };
    let mut report = by_label.into_iter().find(|(label, _)| is_named(label)).map_or(all, |it| it.1);
    report.message = error.message;
    report
}

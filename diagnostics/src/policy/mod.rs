//! Decides which diagnostics are shown, how serious each is, and in what order.
//!
//! Stages report every warning that they find. Here they are sorted as a reader of the unit would
//! meet them, and judged by the flags and by the pragmas that come before them.

mod flag;
mod names;
mod rules;

use std::collections::HashSet;

pub use self::flag::WarningFlag;
use self::names::Names;
use self::rules::Rules;
use crate::messages::{TooManyErrors, UnknownWarning};
use crate::{
    Code, Diagnostic, Level, Origin, PragmaAction, Report, Severity, SourceMap, Span, UnitOrder,
    WarningPragma,
};

#[derive(Debug)]
pub struct Policy<'a> {
    flags: &'a [WarningFlag],
    error_limit: Option<usize>,
    names: Names,
}

impl<'a> Policy<'a> {
    /// `codes` are those of every stage.
    pub fn new(
        flags: &'a [WarningFlag],
        error_limit: Option<usize>,
        codes: &'static [&'static [Code]],
    ) -> Policy<'a> {
        Policy { flags, error_limit, names: Names(codes) }
    }

    /// The diagnostics to show, in order. None follows a fatal error or passes the error limit.
    pub fn reports(
        &self,
        diagnostics: impl IntoIterator<Item = Diagnostic>,
        sources: &SourceMap,
        pragmas: &[WarningPragma],
    ) -> Vec<Report> {
        let mut reports = Vec::new();
        let mut errors = 0;
        for (diagnostic, severity) in self.judge(diagnostics, sources, pragmas) {
            if severity == Severity::Error {
                if self.error_limit == Some(errors) {
                    reports
                        .push(Diagnostic::unlocated(TooManyErrors { limit: errors }).into_report());
                    break;
                }
                errors += 1;
            }
            let is_fatal = diagnostic.code.level == Level::Fatal;
            reports.push(Report::resolve(diagnostic, severity, sources));
            if is_fatal {
                break;
            }
        }
        reports
    }

    /// Whether `-W` takes `name`.
    pub fn knows(&self, name: &str) -> bool {
        self.names.is_known(name)
    }

    /// A warning for each flag or pragma that names no warning.
    pub fn unknown_names(&self, pragmas: &[WarningPragma]) -> Vec<Diagnostic> {
        let in_flags = self.flags.iter().filter_map(|flag| Some((flag.name()?, None)));
        let in_pragmas = pragmas.iter().filter_map(|pragma| match &pragma.action {
            PragmaAction::Set(name, _) => Some((name.as_str(), Some(Span::new(pragma.loc, 0)))),
            PragmaAction::Push | PragmaAction::Pop => None,
        });
        let unknown = in_flags.chain(in_pragmas).filter(|(name, _)| !self.knows(name));
        unknown
            .map(|(name, span)| Diagnostic {
                span,
                help: self.names.nearest(name).map(|near| format!("did you mean `{near}`?")),
                ..Diagnostic::unlocated(UnknownWarning { name: name.to_owned() })
            })
            .collect()
    }

    fn judge(
        &self,
        diagnostics: impl IntoIterator<Item = Diagnostic>,
        sources: &SourceMap,
        pragmas: &[WarningPragma],
    ) -> Vec<(Diagnostic, Severity)> {
        let ordered = in_unit_order(diagnostics, sources);
        if ordered.is_empty() {
            return Vec::new();
        }
        let mut rules = Rules::default();
        self.flags.iter().for_each(|flag| rules.apply_flag(flag, self.names));
        let mut pushed = Vec::new();
        let mut pragmas = pragmas.iter().map(|it| (sources.order(it.loc), &it.action)).peekable();
        let mut seen = HashSet::new();
        let mut shown = Vec::new();
        for (order, diagnostic) in ordered {
            while let Some((_, action)) = pragmas.next_if(|(at, _)| *at < order) {
                match action {
                    PragmaAction::Push => pushed.push(rules.clone()),
                    PragmaAction::Pop => rules = pushed.pop().unwrap_or(rules),
                    PragmaAction::Set(name, level) => rules.apply_pragma(name, *level, self.names),
                }
            }
            let origin = diagnostic.span.map_or(Origin::User, |span| sources.origin(span.start));
            if let Some(severity) = rules.severity(diagnostic.code, origin)
                && identity(&diagnostic, sources).is_none_or(|identity| seen.insert(identity))
            {
                shown.push((diagnostic, severity));
            }
        }
        shown
    }
}

/// Diagnostics with no place come first, but for a fatal one, which would hide all the others.
fn in_unit_order(
    diagnostics: impl IntoIterator<Item = Diagnostic>,
    sources: &SourceMap,
) -> Vec<(UnitOrder, Diagnostic)> {
    let order = |it: &Diagnostic| it.span.map(|span| sources.order(span.start)).unwrap_or_default();
    let is_last = |it: &Diagnostic| it.span.is_none() && it.code.level == Level::Fatal;
    let mut ordered: Vec<_> = diagnostics.into_iter().map(|it| (order(&it), it)).collect();
    ordered.sort_by(|(left_order, left), (right_order, right)| {
        (is_last(left), left_order).cmp(&(is_last(right), right_order))
    });
    ordered
}

/// What is the same about a mistake in an argument each time that the macro uses it.
fn identity(diagnostic: &Diagnostic, sources: &SourceMap) -> Option<(Span, usize, String)> {
    let span = diagnostic.span?;
    let in_argument = sources.is_from_macro(span.start) && !sources.is_in_macro_body(span.start);
    let written_at = in_argument.then(|| sources.range(span))??.bytes.start;
    Some((sources.outermost_call(span), written_at, diagnostic.message.clone()))
}

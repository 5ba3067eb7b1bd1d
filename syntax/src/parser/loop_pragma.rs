//! The pragmas that stand before a loop.

use super::{Parsed, Parser};
use crate::ast::{ExprId, LoopOption, LoopPragma, Spanned};
use crate::{PragmaKind, Punct, TokenKind};

#[derive(Clone, Copy)]
enum Hint {
    Unroll,
    UnrollCount,
    VectorWidth,
    Switch(LoopOption),
    Count(LoopOption),
}

const HINTS: &[(&str, Hint)] = &[
    ("unroll", Hint::Unroll),
    ("unroll_count", Hint::UnrollCount),
    ("vectorize", Hint::Switch(LoopOption::Vectorize)),
    ("vectorize_width", Hint::VectorWidth),
    ("vectorize_predicate", Hint::Switch(LoopOption::Predicate)),
    ("interleave", Hint::Switch(LoopOption::Interleave)),
    ("interleave_count", Hint::Count(LoopOption::InterleaveCount)),
    ("distribute", Hint::Switch(LoopOption::Distribute)),
    ("pipeline", Hint::Switch(LoopOption::Pipeline)),
    ("pipeline_initiation_interval", Hint::Count(LoopOption::InitiationInterval)),
];

const UNROLL_STATES: &[(&str, LoopPragma)] = &[
    ("enable", LoopPragma::Unroll),
    ("disable", LoopPragma::NoUnroll),
    ("full", LoopPragma::UnrollFully),
];

impl PragmaKind {
    pub(super) fn is_for_loop(self) -> bool {
        use PragmaKind::*;
        matches!(self, Unroll | NoUnroll | UnrollAndJam | NoUnrollAndJam | ClangLoop)
    }
}

impl Parser<'_> {
    /// Empty if the pragma has an error.
    pub(super) fn loop_pragma(&mut self) -> Box<[Spanned<LoopPragma>]> {
        let start = self.take();
        let is_bare = self.is(TokenKind::PragmaEnd);
        let jam = |is_on| Ok(vec![LoopPragma::Switch(LoopOption::UnrollAndJam, is_on)]);
        let hints = match start.kind {
            TokenKind::Pragma(PragmaKind::NoUnroll) => Ok(vec![LoopPragma::NoUnroll]),
            TokenKind::Pragma(PragmaKind::ClangLoop) => self.clang_loop(),
            TokenKind::Pragma(PragmaKind::NoUnrollAndJam) => jam(false),
            TokenKind::Pragma(PragmaKind::UnrollAndJam) if is_bare => jam(true),
            TokenKind::Pragma(PragmaKind::UnrollAndJam) => self
                .conditional()
                .map(|count| vec![LoopPragma::Count(LoopOption::UnrollAndJamCount, count)]),
            _ if is_bare => Ok(vec![LoopPragma::Unroll]),
            _ => self.conditional().map(|count| vec![LoopPragma::UnrollBy(count)]),
        };
        self.skip_pragma();
        hints.into_iter().flatten().map(|node| Spanned { node, span: start.span() }).collect()
    }

    /// loop-hint+
    fn clang_loop(&mut self) -> Parsed<Vec<LoopPragma>> {
        let mut hints = Vec::new();
        loop {
            hints.extend(self.loop_hint()?);
            if self.is(TokenKind::PragmaEnd) {
                return Ok(hints);
            }
        }
    }

    /// loop-hint: identifier '(' argument ')'
    fn loop_hint(&mut self) -> Parsed<Option<LoopPragma>> {
        Ok(Some(match self.one_of(HINTS)? {
            Hint::Unroll => self.argument(UNROLL_STATES)?,
            Hint::UnrollCount => LoopPragma::UnrollCount(self.parenthesized(Self::conditional)?),
            Hint::Switch(option) => LoopPragma::Switch(option, self.argument(states(option))?),
            Hint::Count(option) => {
                LoopPragma::Count(option, self.parenthesized(Self::conditional)?)
            }
            Hint::VectorWidth => match self.parenthesized(Self::vector_width)? {
                Some(count) => LoopPragma::Count(LoopOption::VectorWidth, count),
                None => return Ok(None),
            },
        }))
    }

    /// constant-expression (',' ('fixed' | 'scalable'))? | 'fixed' | 'scalable'
    ///
    /// This target has no scalable vectors, so neither word changes anything.
    fn vector_width(&mut self) -> Parsed<Option<ExprId>> {
        if matches!(self.word_ahead(0), Some("fixed" | "scalable")) {
            self.take();
            return Ok(None);
        }
        let count = self.conditional()?;
        if self.eat(Punct::Comma) {
            self.one_of(&[("fixed", ()), ("scalable", ())])?;
        }
        Ok(Some(count))
    }
}

fn states(option: LoopOption) -> &'static [(&'static str, bool)] {
    match option {
        LoopOption::Pipeline => &[("disable", false)],
        LoopOption::Vectorize | LoopOption::Interleave => {
            &[("disable", false), ("enable", true), ("assume_safety", true)]
        }
        _ => &[("disable", false), ("enable", true)],
    }
}

//! The pragmas that stand before a loop.

use super::{Parsed, Parser};
use crate::ast::{LoopOption, LoopPragma, Spanned};
use crate::{PragmaKind, Punct, TokenKind};

#[derive(Clone, Copy)]
enum Hint {
    Unroll,
    UnrollCount,
    Switch(LoopOption),
    Count(LoopOption),
}

const HINTS: &[(&str, Hint)] = &[
    ("unroll", Hint::Unroll),
    ("unroll_count", Hint::UnrollCount),
    ("vectorize", Hint::Switch(LoopOption::Vectorize)),
    ("vectorize_width", Hint::Count(LoopOption::VectorWidth)),
    ("vectorize_predicate", Hint::Switch(LoopOption::Predicate)),
    ("interleave", Hint::Switch(LoopOption::Interleave)),
    ("interleave_count", Hint::Count(LoopOption::InterleaveCount)),
    ("distribute", Hint::Switch(LoopOption::Distribute)),
    ("pipeline", Hint::Switch(LoopOption::Pipeline)),
    ("pipeline_initiation_interval", Hint::Count(LoopOption::InitiationInterval)),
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

    /// (identifier '(' argument ')')+
    fn clang_loop(&mut self) -> Parsed<Vec<LoopPragma>> {
        let (mut hints, mut is_first) = (Vec::new(), true);
        while std::mem::take(&mut is_first) || !self.is(TokenKind::PragmaEnd) {
            hints.push(match self.one_of(HINTS)? {
                Hint::Unroll => self.argument(&[
                    ("enable", LoopPragma::Unroll),
                    ("disable", LoopPragma::NoUnroll),
                    ("full", LoopPragma::UnrollFully),
                ])?,
                Hint::UnrollCount => LoopPragma::UnrollBy(self.parenthesized(Self::conditional)?),
                Hint::Switch(option) => {
                    let states = [("disable", false), ("enable", true), ("assume_safety", true)];
                    let allowed = match option {
                        LoopOption::Pipeline => 1,
                        LoopOption::Vectorize | LoopOption::Interleave => 3,
                        _ => 2,
                    };
                    LoopPragma::Switch(option, self.argument(&states[..allowed])?)
                }
                Hint::Count(LoopOption::VectorWidth)
                    if self.is_ahead(1, TokenKind::Identifier)
                        && matches!(self.text(self.ahead(1)), "fixed" | "scalable") =>
                {
                    self.parenthesized(Self::expect_name)?;
                    continue;
                }
                Hint::Count(option) => LoopPragma::Count(
                    option,
                    self.parenthesized(|parser| {
                        let count = parser.conditional()?;
                        // This target has no scalable vectors, so either word gives fixed ones.
                        if option == LoopOption::VectorWidth && parser.eat(Punct::Comma) {
                            parser.one_of(&[("fixed", ()), ("scalable", ())])?;
                        }
                        Ok(count)
                    })?,
                ),
            });
        }
        Ok(hints)
    }
}

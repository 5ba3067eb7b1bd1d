//! The pragmas that change what code means. A malformed one is reported and has no effect.

use amdcc_diagnostics::Span;

use super::{Parsed, Parser, messages};
use crate::ast::{Contraction, ExprId, LoopPragma, Pack, Pragma, Spanned};
use crate::{PragmaKind, Punct, TokenKind};

impl PragmaKind {
    pub(super) fn is_for_loop(self) -> bool {
        matches!(self, PragmaKind::Unroll | PragmaKind::NoUnroll | PragmaKind::ClangLoop)
    }
}

impl<'a> Parser<'a> {
    pub(super) fn pragma(&mut self) -> Option<Pragma> {
        let start = self.take();
        let (pragma, usage) = match start.kind {
            TokenKind::Pragma(PragmaKind::Extension) => {
                (self.extension(), "`OPENCL EXTENSION name : enable` or `: disable`")
            }
            TokenKind::Pragma(PragmaKind::Pack) => {
                (self.pack(start.span()), "`pack(N)`, `pack()`, `pack(push, N)` or `pack(pop)`")
            }
            TokenKind::Pragma(PragmaKind::ClangFp) => {
                let contraction = self.clang_fp().ok();
                self.skip_pragma();
                return contraction.map(|mode| Pragma::Contraction(Some(mode)));
            }
            _ => (self.fp_contract(), "`FP_CONTRACT` with `ON`, `OFF` or `DEFAULT`"),
        };
        if pragma.is_none() {
            self.diagnostics.report(start.span(), messages::MalformedPragma { usage });
        }
        self.skip_pragma();
        pragma
    }

    /// identifier ':' ('enable' | 'disable')
    fn extension(&mut self) -> Option<Pragma> {
        let name = self.eat_name()?;
        self.eat(Punct::Colon).then_some(())?;
        match self.word()? {
            "enable" | "begin" => Some(Pragma::Extension { name, enable: true }),
            "disable" | "end" => Some(Pragma::Extension { name, enable: false }),
            _ => None,
        }
    }

    fn fp_contract(&mut self) -> Option<Pragma> {
        Some(Pragma::Contraction(match self.word()? {
            "ON" => Some(Contraction::On),
            "OFF" => Some(Contraction::Off),
            "DEFAULT" => None,
            _ => return None,
        }))
    }

    /// 'contract' '(' ('on' | 'off' | 'fast') ')'
    fn clang_fp(&mut self) -> Parsed<Contraction> {
        const OTHERS: &str = "`#pragma clang fp` with anything but `contract`";
        if self.word() != Some("contract") {
            return Err(self.unsupported(OTHERS));
        }
        let contraction = self.parenthesized(|parser| match parser.word() {
            Some("on") => Ok(Contraction::On),
            Some("off") => Ok(Contraction::Off),
            Some("fast") => Ok(Contraction::Fast),
            _ => Err(parser.expected("`on`, `off` or `fast`")),
        })?;
        if self.is(TokenKind::PragmaEnd) { Ok(contraction) } else { Err(self.unsupported(OTHERS)) }
    }

    /// '(' (number | 'push' (',' number)? | 'pop')? ')'
    fn pack(&mut self, span: Span) -> Option<Pragma> {
        self.eat(Punct::OpenParen).then_some(())?;
        let node = match self.word() {
            None => Pack::Set(self.pack_value()),
            Some("push") if self.eat(Punct::Comma) => Pack::Push(Some(self.pack_value()?)),
            Some("push") => Pack::Push(None),
            Some("pop") => Pack::Pop,
            Some(_) => return None,
        };
        self.eat(Punct::CloseParen).then_some(Pragma::Pack(Spanned { node, span }))
    }

    fn pack_value(&mut self) -> Option<ExprId> {
        self.is(TokenKind::Number).then(|| self.primary().ok())?
    }

    /// `None` if the pragma asks nothing of unrolling.
    pub(super) fn loop_pragma(&mut self) -> Option<Spanned<LoopPragma>> {
        let start = self.take();
        let node = match start.kind {
            TokenKind::Pragma(PragmaKind::NoUnroll) => Some(LoopPragma::NoUnroll),
            TokenKind::Pragma(PragmaKind::ClangLoop) => self.clang_loop().ok().flatten(),
            _ if self.is(TokenKind::PragmaEnd) => Some(LoopPragma::Unroll),
            _ => self.conditional().ok().map(LoopPragma::UnrollBy),
        };
        self.skip_pragma();
        node.map(|node| Spanned { node, span: start.span() })
    }

    /// (identifier '(' argument ')')+
    fn clang_loop(&mut self) -> Parsed<Option<LoopPragma>> {
        let mut unroll = None;
        while !self.is(TokenKind::PragmaEnd) {
            let option = self.token();
            self.expect_name()?;
            match self.text(option) {
                "unroll_count" => {
                    unroll = Some(LoopPragma::UnrollBy(self.parenthesized(Self::conditional)?))
                }
                "unroll" => unroll = Some(self.parenthesized(Self::unroll_mode)?),
                name => {
                    self.parenthesized(Self::expression)?;
                    self.diagnostics
                        .report(option.span(), messages::IgnoredLoopHint { name: name.to_owned() });
                }
            }
        }
        Ok(unroll)
    }

    fn unroll_mode(&mut self) -> Parsed<LoopPragma> {
        match self.word() {
            Some("enable") => Ok(LoopPragma::Unroll),
            Some("disable") => Ok(LoopPragma::NoUnroll),
            Some("full") => Ok(LoopPragma::UnrollFully),
            _ => Err(self.expected("`enable`, `disable` or `full`")),
        }
    }

    fn word(&mut self) -> Option<&'a str> {
        self.eat_name().map(|name| self.interner.name(name.symbol))
    }

    pub(super) fn skip_pragma(&mut self) {
        while !matches!(self.take().kind, TokenKind::PragmaEnd | TokenKind::End) {}
    }
}

//! The pragmas that change what code means. A malformed one is reported and has no effect.

use amdcc_diagnostics::Span;

use super::{Parsed, Parser, messages};
use crate::ast::{Contraction, ExprId, FloatRules, Pack, Pragma, Spanned};
use crate::{PragmaKind, Punct, TokenKind};

const SWITCH: &[(&str, bool)] = &[("on", true), ("off", false)];

const CONTRACTIONS: &[(&str, Contraction)] =
    &[("on", Contraction::On), ("off", Contraction::Off), ("fast", Contraction::Fast)];

#[derive(Clone, Copy)]
enum FloatOption {
    Contract,
    Reassociate,
    Reciprocal,
    /// amdcc has only the default, which this word names.
    Fixed(&'static str),
}

const FLOAT_OPTIONS: &[(&str, FloatOption)] = &[
    ("contract", FloatOption::Contract),
    ("reassociate", FloatOption::Reassociate),
    ("reciprocal", FloatOption::Reciprocal),
    ("exceptions", FloatOption::Fixed("ignore")),
    ("eval_method", FloatOption::Fixed("source")),
];

impl<'a> Parser<'a> {
    /// Any pragma but those for a loop.
    pub(super) fn pragma(&mut self) -> Option<Pragma> {
        let start = self.take();
        let span = start.span();
        let TokenKind::Pragma(kind) = start.kind else { return None };
        let pragma = match kind {
            PragmaKind::Extension => self.extension(),
            PragmaKind::FpContract => self.fp_contract(),
            PragmaKind::Pack => self.pack(span),
            PragmaKind::Visibility => self.visibility(span),
            PragmaKind::Weak if !self.is_ahead(1, Punct::Equal) => {
                self.eat_name().map(Pragma::Weak)
            }
            PragmaKind::Rename => self.rename(),
            PragmaKind::ClangFp => self.clang_fp().ok(),
            PragmaKind::Attribute => self.attribute_pragma(span).ok(),
            PragmaKind::Optimize => self.one_of(SWITCH).ok().map(Pragma::Optimize),
            _ => {
                self.diagnostics.report(span, messages::Unsupported { what: "this pragma".into() });
                self.skip_pragma();
                return None;
            }
        };
        if let (None, Some(usage)) = (pragma, usage(kind)) {
            self.diagnostics.report(span, messages::MalformedPragma { usage });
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

    /// identifier identifier
    fn rename(&mut self) -> Option<Pragma> {
        Some(Pragma::Rename { name: self.eat_name()?, symbol: self.eat_name()?.symbol })
    }

    fn fp_contract(&mut self) -> Option<Pragma> {
        Some(Pragma::Contraction(match self.word()? {
            "ON" => Some(Contraction::On),
            "OFF" => Some(Contraction::Off),
            "DEFAULT" => None,
            _ => return None,
        }))
    }

    /// (identifier '(' identifier ')')+
    fn clang_fp(&mut self) -> Parsed<Pragma> {
        let mut rules = FloatRules::default();
        loop {
            match self.one_of(FLOAT_OPTIONS)? {
                FloatOption::Contract => rules.contraction = Some(self.argument(CONTRACTIONS)?),
                FloatOption::Reassociate => rules.reassociates = Some(self.argument(SWITCH)?),
                FloatOption::Reciprocal => rules.uses_reciprocals = Some(self.argument(SWITCH)?),
                FloatOption::Fixed(default) if self.word_ahead(1) == Some(default) => {
                    self.parenthesized(Self::expect_name)?;
                }
                FloatOption::Fixed(_) => {
                    return Err(self.unsupported("floating-point exceptions or excess precision"));
                }
            }
            if self.is(TokenKind::PragmaEnd) {
                return Ok(Pragma::Floats(rules));
            }
        }
    }

    /// ('push' | 'push'? '(' attributes ',' 'apply_to' '=' subjects ')' | 'pop')
    fn attribute_pragma(&mut self, span: Span) -> Parsed<Pragma> {
        if self.is_ahead(1, Punct::Dot) {
            return Err(self.unsupported("a namespace in `#pragma clang attribute`"));
        }
        let pushes = !self.is(Punct::OpenParen);
        if pushes && self.one_of(&[("push", false), ("pop", true)])? {
            return Ok(Pragma::PopAttributes(span));
        }
        let mut list = Vec::new();
        if self.is(Punct::OpenParen) {
            self.parenthesized(|parser| {
                parser.attributes(&mut list)?;
                parser.expect(Punct::Comma)?;
                parser.one_of(&[("apply_to", ())])?;
                parser.expect(Punct::Equal)?;
                let subject = match parser.word() {
                    Some("any") => parser.parenthesized(|parser| {
                        Ok(parser.word().filter(|_| parser.is(Punct::CloseParen)))
                    })?,
                    subject => subject,
                };
                if subject == Some("function") {
                    Ok(())
                } else {
                    Err(parser.unsupported("`#pragma clang attribute` for anything but functions"))
                }
            })?;
        }
        Ok(Pragma::Attributes { pushes, list: self.ast.pragma_attributes.alloc(list), span })
    }

    /// 'push' '(' identifier ')' | 'pop'
    fn visibility(&mut self, span: Span) -> Option<Pragma> {
        let node = match self.word()? {
            "pop" => None,
            "push" if self.eat(Punct::OpenParen) && !self.is(TokenKind::PragmaEnd) => {
                let name = self.take_name();
                self.eat(Punct::CloseParen).then_some(())?;
                Some(name)
            }
            _ => return None,
        };
        Some(Pragma::Visibility(Spanned { node, span }))
    }

    /// '(' (number | ('push' | 'pop') (',' identifier)? (',' number)?)? ')'
    fn pack(&mut self, span: Span) -> Option<Pragma> {
        self.eat(Punct::OpenParen).then_some(())?;
        let node = match self.word() {
            None => Pack::Set(self.pack_value()),
            Some(action @ ("push" | "pop")) => {
                let has_label = self.is_ahead(1, TokenKind::Identifier) && self.eat(Punct::Comma);
                let label = has_label.then(|| self.take().text);
                let bytes = if self.eat(Punct::Comma) { Some(self.pack_value()?) } else { None };
                if action == "push" {
                    Pack::Push { label, bytes }
                } else {
                    Pack::Pop { label, bytes }
                }
            }
            Some(_) => return None,
        };
        self.eat(Punct::CloseParen).then_some(Pragma::Pack(Spanned { node, span }))
    }

    /// What the next word stands for among `choices`.
    pub(super) fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Parsed<T> {
        let word = self.word_ahead(0);
        let Some(&(_, meaning)) = choices.iter().find(|choice| Some(choice.0) == word) else {
            let words = Vec::from_iter(choices.iter().map(|(word, _)| format!("`{word}`")));
            return Err(self.expected(&words.join(" or ")));
        };
        self.take();
        Ok(meaning)
    }

    pub(super) fn argument<T: Copy>(&mut self, choices: &[(&str, T)]) -> Parsed<T> {
        self.parenthesized(|parser| parser.one_of(choices))
    }

    fn pack_value(&mut self) -> Option<ExprId> {
        self.is(TokenKind::Number).then(|| self.primary().ok())?
    }

    fn word(&mut self) -> Option<&'a str> {
        self.eat_name().map(|name| self.interner.name(name.symbol))
    }

    pub(super) fn word_ahead(&self, distance: usize) -> Option<&'a str> {
        let token = self.ahead(distance);
        token.is(TokenKind::Identifier).then(|| self.text(token))
    }

    pub(super) fn skip_pragma(&mut self) {
        while !matches!(self.take().kind, TokenKind::PragmaEnd | TokenKind::End) {}
    }
}

/// How to write a pragma that draws only a warning when it is malformed. As in clang, a mistake in
/// any other is a syntax error.
fn usage(kind: PragmaKind) -> Option<&'static str> {
    Some(match kind {
        PragmaKind::Extension => "`OPENCL EXTENSION name : enable` or `: disable`",
        PragmaKind::FpContract => "`FP_CONTRACT` with `ON`, `OFF` or `DEFAULT`",
        PragmaKind::Pack => "`pack(N)`, `pack()`, `pack(push, N)` or `pack(pop)`",
        PragmaKind::Visibility => "`GCC visibility push(KIND)` or `pop`",
        PragmaKind::Weak => "`weak NAME`",
        PragmaKind::Rename => "`redefine_extname NAME SYMBOL`",
        _ => return None,
    })
}

//! The pragmas that change what code means. A malformed one is reported and has no effect.

use amdcc_diagnostics::Span;

use super::{Parsed, Parser, messages};
use crate::ast::{Contraction, ExprId, FloatRules, Pack, Pragma, Spanned};
use crate::{PragmaKind, Punct, TokenKind};

impl<'a> Parser<'a> {
    pub(super) fn pragma(&mut self) -> Option<Pragma> {
        let start = self.take();
        let span = start.span();
        let TokenKind::Pragma(kind) = start.kind else { return None };
        let (pragma, usage) = match kind {
            PragmaKind::Extension => {
                (self.extension(), Some("`OPENCL EXTENSION name : enable` or `: disable`"))
            }
            PragmaKind::Pack => {
                (self.pack(span), Some("`pack(N)`, `pack()`, `pack(push, N)` or `pack(pop)`"))
            }
            PragmaKind::Visibility => {
                (self.visibility(span), Some("`GCC visibility push(KIND)` or `pop`"))
            }
            PragmaKind::Weak if !self.is_ahead(1, Punct::Equal) => {
                (self.eat_name().map(Pragma::Weak), Some("`weak NAME`"))
            }
            PragmaKind::Rename => {
                let names = self.eat_name().zip(self.eat_name());
                (
                    names.map(|(name, new)| Pragma::Rename { name, symbol: new.symbol }),
                    Some("`redefine_extname NAME SYMBOL`"),
                )
            }
            PragmaKind::ClangFp => (self.clang_fp().ok(), None),
            PragmaKind::Attribute => (self.attribute_pragma(span).ok(), None),
            PragmaKind::Optimize => {
                (self.one_of(&[("on", true), ("off", false)]).ok().map(Pragma::Optimize), None)
            }
            PragmaKind::Weak | PragmaKind::Unsupported => {
                self.diagnostics.report(span, messages::Unsupported { what: "this pragma" });
                (None, None)
            }
            _ => (self.fp_contract(), Some("`FP_CONTRACT` with `ON`, `OFF` or `DEFAULT`")),
        };
        if let (None, Some(usage)) = (pragma, usage) {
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
            let switch = [("on", true), ("off", false)];
            match self.one_of(
                &["contract", "reassociate", "reciprocal", "exceptions", "eval_method"]
                    .map(|it| (it, it)),
            )? {
                "contract" => {
                    let modes = [
                        ("on", Contraction::On),
                        ("off", Contraction::Off),
                        ("fast", Contraction::Fast),
                    ];
                    rules.contraction = Some(self.argument(&modes)?);
                }
                "reassociate" => rules.reassociates = Some(self.argument(&switch)?),
                "reciprocal" => rules.uses_reciprocals = Some(self.argument(&switch)?),
                option => {
                    let is_default = self.is_ahead(1, TokenKind::Identifier)
                        && self.text(self.ahead(1))
                            == if option == "exceptions" { "ignore" } else { "source" };
                    if !is_default {
                        return Err(
                            self.unsupported("floating-point exceptions or excess precision")
                        );
                    }
                    self.parenthesized(Self::expect_name)?;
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
        let word = self.is(TokenKind::Identifier).then(|| self.text(self.token()));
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

    pub(super) fn skip_pragma(&mut self) {
        while !matches!(self.take().kind, TokenKind::PragmaEnd | TokenKind::End) {}
    }
}

//! Reads a directive's line and hands it on; carries out `#line`, `#error` and `#warning`.

use amdcc_diagnostics::nearest;

use super::conditional::Test;
use super::header::Search;
use super::text::spell;
use super::{Preprocessor, messages};
use crate::lexer::Within;
use crate::literal::{Encoding, decode_string};
use crate::{Token, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    Define,
    Undef,
    If(Test),
    Elif(Test),
    Else,
    Endif,
    Include(Search),
    Embed,
    Line,
    Error,
    Warning,
    Pragma,
    Ident,
}

const DIRECTIVES: &[(&str, Directive)] = &[
    ("define", Directive::Define),
    ("endif", Directive::Endif),
    ("ifdef", Directive::If(Test::Defined)),
    ("ifndef", Directive::If(Test::Undefined)),
    ("if", Directive::If(Test::Expression)),
    ("else", Directive::Else),
    ("elif", Directive::Elif(Test::Expression)),
    ("elifdef", Directive::Elif(Test::Defined)),
    ("elifndef", Directive::Elif(Test::Undefined)),
    ("undef", Directive::Undef),
    ("include", Directive::Include(Search::FromStart)),
    ("include_next", Directive::Include(Search::AfterCurrent)),
    ("embed", Directive::Embed),
    ("pragma", Directive::Pragma),
    ("line", Directive::Line),
    ("error", Directive::Error),
    ("warning", Directive::Warning),
    ("ident", Directive::Ident),
    ("sccs", Directive::Ident),
];

impl Preprocessor<'_> {
    #[inline(never)]
    pub(super) fn directive(&mut self, hash: Token) {
        let name = self.lex(Within::Line);
        if name.kind == TokenKind::End {
            return;
        }
        let directive = self.directive_named(name);
        let mut line = self.buffer();
        if let (Some(Directive::Include(_) | Directive::Embed), Some(file)) =
            (directive, self.files.last_mut())
        {
            line.extend(file.lexer.header_name(self.interner, self.diagnostics));
        }
        self.read_line(&mut line);
        match directive {
            Some(directive) => self.run_directive(directive, hash, name, &line),
            None if name.kind == TokenKind::Number => _ = self.line_marker(name, &line),
            None => self.report_unknown(name),
        }
        self.recycle(line);
    }

    pub(super) fn directive_named(&self, name: Token) -> Option<Directive> {
        let name = self.interner.bytes(name.text);
        DIRECTIVES.iter().find(|entry| entry.0.as_bytes() == name).map(|entry| entry.1)
    }

    /// Appends the rest of the line and its [`TokenKind::End`].
    pub(super) fn read_line(&mut self, line: &mut Vec<Token>) {
        while line.push_mut(self.lex(Within::Line)).kind != TokenKind::End {}
    }

    pub(super) fn expect_end_of_line(&mut self, next: Token, directive: Token) {
        if next.kind != TokenKind::End {
            self.diagnostics
                .report(next.span(), messages::ExtraTokens { name: self.text(directive) });
        }
    }

    fn run_directive(&mut self, directive: Directive, hash: Token, name: Token, line: &[Token]) {
        match directive {
            Directive::Include(_) | Directive::Embed | Directive::Pragma if self.open_calls > 0 => {
                let message = messages::DirectiveInArguments { name: self.text(name) };
                self.diagnostics.report(name.span(), message);
            }
            Directive::Define => _ = self.define(line),
            Directive::Undef => _ = self.undefine(name, line),
            Directive::If(test) => self.open_conditional(test, hash, name, line),
            Directive::Elif(_) | Directive::Else | Directive::Endif => {
                self.end_taken_group(directive, name, line);
            }
            Directive::Include(search) => _ = self.include(search, name, line),
            Directive::Embed => _ = self.embed(name, line),
            Directive::Line => {
                let line = self.expand_line(line);
                if let Some(rest) = self.renumber(line[0], &line[1..]) {
                    self.expect_end_of_line(rest[0], name);
                }
            }
            Directive::Error | Directive::Warning => self.user_message(directive, name, line),
            Directive::Pragma => self.pragma(hash.span().to(name.span()), line),
            Directive::Ident => {}
        }
    }

    fn report_unknown(&mut self, name: Token) {
        let text = self.text(name);
        let guess = nearest(&text, DIRECTIVES.iter().map(|entry| entry.0));
        self.diagnostics
            .report(name.span(), messages::UnknownDirective { name: text.clone() })
            .suggest(name.span(), guess);
    }

    fn user_message(&mut self, directive: Directive, name: Token, line: &[Token]) {
        let words = spell([name].iter().chain(line).copied(), self.interner);
        let text = String::from_utf8_lossy(&words).into_owned();
        let span = name.span();
        match directive {
            Directive::Error => self.diagnostics.report(span, messages::UserError { text }),
            _ => self.diagnostics.report(span, messages::UserWarning { text }),
        };
    }

    /// `# 12 "path" flags`, as `-E` writes it. The flag 3 marks a system header.
    fn line_marker(&mut self, number: Token, line: &[Token]) -> Option<()> {
        let flags = self.renumber(number, line)?;
        let is_flag =
            |&flag: &Token| matches!(self.spelling(flag), b"1" | b"2" | b"3" | b"4" | b"");
        if let Some(&wrong) = flags.iter().find(|flag| !is_flag(flag)) {
            self.expected("a flag from 1 to 4", wrong);
        }
        let is_system = flags.iter().any(|&flag| self.spelling(flag) == b"3");
        self.sources.set_system_header(self.files.last()?.lexer.next_line(), is_system);
        Some(())
    }

    /// Applies `number` and the path that may start `rest`, and returns what follows them.
    fn renumber<'t>(&mut self, number: Token, rest: &'t [Token]) -> Option<&'t [Token]> {
        let Ok(line) = self.interner.name(number.text).parse() else {
            self.expected("a decimal line number below 2^32", number);
            return None;
        };
        let (path, rest) = match rest[0].kind {
            TokenKind::End => (None, rest),
            _ if let Some(path) = self.plain_string(rest[0]) => (Some(path), &rest[1..]),
            _ => {
                self.expected("a file name in double quotes", rest[0]);
                return None;
            }
        };
        self.sources.renumber(self.files.last()?.lexer.next_line(), line, path.as_deref());
        Some(rest)
    }

    /// The text of `token`, if it is a string literal without a prefix.
    pub(super) fn plain_string(&self, token: Token) -> Option<String> {
        let literal = (token.kind == TokenKind::String)
            .then(|| decode_string(self.spelling(token), self.options.language))?;
        let bytes: Vec<u8> = literal.units.iter().map(|&unit| unit as u8).collect();
        (literal.encoding == Encoding::Plain).then(|| String::from_utf8_lossy(&bytes).into_owned())
    }
}

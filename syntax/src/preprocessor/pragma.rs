//! `#pragma` and `_Pragma`: carries out the preprocessor's own and passes the parser's on.

use std::sync::Arc;

use amdcc_diagnostics::{
    Diagnostics, Loc, PragmaAction, PragmaLevel, SourceFile, Span, WarningPragma,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::macro_table::MacroId;
use super::text::spell;
use super::{Preprocessor, messages};
use crate::lexer::{Lexer, Within};
use crate::{PragmaKind, Punct, Symbol, Token, TokenKind};

#[derive(Default)]
pub(super) struct PragmaState {
    pub(super) poisoned: FxHashSet<Symbol>,
    pushed_macros: FxHashMap<Symbol, Vec<Option<MacroId>>>,
    pushed_warnings: usize,
}

/// A pragma as `-E` prints it.
#[derive(Debug)]
pub(super) struct PragmaLine {
    /// How many tokens of the output come before it.
    pub(super) position: usize,
    pub(super) loc: Loc,
    pub(super) text: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Pragma {
    Parser(PragmaKind),
    Once,
    PushMacro,
    PopMacro,
    Poison,
    SystemHeader,
    Diagnostic,
    Message,
    Error,
    /// Needs the floating-point environment, which clang does not model for this target.
    FloatEnvironment,
    /// Meant for editors.
    Ignored,
    Unknown,
}

/// The pragma that starts with `words`, and how many of them name it.
fn classify(words: [&[u8]; 2]) -> (Pragma, usize) {
    match words {
        [b"unroll", _] => (Pragma::Parser(PragmaKind::Unroll), 1),
        [b"nounroll", _] => (Pragma::Parser(PragmaKind::NoUnroll), 1),
        [b"pack", _] => (Pragma::Parser(PragmaKind::Pack), 1),
        [b"GCC", b"unroll"] => (Pragma::Parser(PragmaKind::Unroll), 2),
        [b"GCC", b"nounroll"] => (Pragma::Parser(PragmaKind::NoUnroll), 2),
        [b"clang", b"loop"] => (Pragma::Parser(PragmaKind::ClangLoop), 2),
        [b"clang", b"fp"] => (Pragma::Parser(PragmaKind::ClangFp), 2),
        [b"STDC" | b"OPENCL", b"FP_CONTRACT"] => (Pragma::Parser(PragmaKind::FpContract), 2),
        [b"OPENCL", b"EXTENSION"] => (Pragma::Parser(PragmaKind::Extension), 2),
        [b"unroll_and_jam", _] => (Pragma::Parser(PragmaKind::UnrollAndJam), 1),
        [b"nounroll_and_jam", _] => (Pragma::Parser(PragmaKind::NoUnrollAndJam), 1),
        [b"weak", _] => (Pragma::Parser(PragmaKind::Weak), 1),
        [b"redefine_extname", _] => (Pragma::Parser(PragmaKind::Rename), 1),
        [b"GCC", b"visibility"] => (Pragma::Parser(PragmaKind::Visibility), 2),
        [b"clang", b"optimize"] => (Pragma::Parser(PragmaKind::Optimize), 2),
        [b"clang", b"attribute"] => (Pragma::Parser(PragmaKind::Attribute), 2),
        [b"options" | b"align" | b"ms_struct", _] | [b"clang", b"section"] => {
            (Pragma::Parser(PragmaKind::Unsupported), 1)
        }
        [b"float_control", _] => (Pragma::FloatEnvironment, 1),
        [b"STDC", b"FENV_ACCESS" | b"FENV_ROUND"] => (Pragma::FloatEnvironment, 2),
        [b"once", _] => (Pragma::Once, 1),
        [b"push_macro", _] => (Pragma::PushMacro, 1),
        [b"pop_macro", _] => (Pragma::PopMacro, 1),
        [b"GCC" | b"clang", b"poison"] => (Pragma::Poison, 2),
        [b"GCC" | b"clang", b"system_header"] => (Pragma::SystemHeader, 2),
        [b"GCC" | b"clang", b"diagnostic"] => (Pragma::Diagnostic, 2),
        [b"message", _] => (Pragma::Message, 1),
        [b"GCC", b"warning"] => (Pragma::Message, 2),
        [b"GCC", b"error"] => (Pragma::Error, 2),
        [b"" | b"mark" | b"region" | b"endregion", _] => (Pragma::Ignored, 0),
        _ => (Pragma::Unknown, 0),
    }
}

impl Preprocessor<'_> {
    /// `introducer` is `#pragma`, or the whole of a `_Pragma` operator.
    pub(super) fn pragma(&mut self, introducer: Span, line: &[Token]) {
        let words =
            [0, 1].map(|index| line.get(index).map_or(&[][..], |&word| self.spelling(word)));
        let (pragma, name_len) = match words {
            [b"OPENCL", _] if !self.options.language.is_opencl() => (Pragma::Unknown, 0),
            _ => classify(words),
        };
        let (name, operands) = line.split_at(name_len);
        let operands = match pragma {
            Pragma::Parser(
                PragmaKind::Unroll
                | PragmaKind::UnrollAndJam
                | PragmaKind::ClangLoop
                | PragmaKind::Pack
                | PragmaKind::Attribute
                | PragmaKind::Weak
                | PragmaKind::Rename,
            )
            | Pragma::Message
            | Pragma::Error => &self.expand_line(operands),
            _ => operands,
        };
        let span = name.iter().map(Token::span).reduce(Span::to).unwrap_or(line[0].span());
        if !matches!(pragma, Pragma::Once | Pragma::SystemHeader | Pragma::Poison) {
            let text = [name, operands].map(|tokens| spell(tokens.iter().copied(), self.interner));
            let (position, text) = (self.output.tokens.len(), text.join(&b' '));
            self.output.pragma_lines.push(PragmaLine { position, loc: introducer.start, text });
        }
        self.run_pragma(pragma, span, operands);
    }

    fn run_pragma(&mut self, pragma: Pragma, name: Span, operands: &[Token]) {
        match pragma {
            Pragma::Parser(kind) => self.pass_to_parser(kind, name, operands),
            Pragma::Once => self.include_only_once(),
            Pragma::PushMacro | Pragma::PopMacro => {
                _ = self.push_or_pop_macro(pragma, name, operands)
            }
            Pragma::Poison => {
                for &operand in &operands[..operands.len() - 1] {
                    let name = self.macro_name(operand);
                    self.pragmas.poisoned.extend(name.map(|name| name.text));
                }
            }
            Pragma::SystemHeader if self.files.len() == 1 => {
                self.diagnostics.report(name, messages::SystemHeaderInMainFile);
            }
            Pragma::SystemHeader => {
                self.sources.set_system_header(self.sources.outermost_call(name).end, true);
            }
            Pragma::Diagnostic => self.diagnostic_pragma(name, operands),
            Pragma::Message | Pragma::Error => {
                let Some(text) = self.string_operand(operands) else { return };
                match pragma {
                    Pragma::Error => self.diagnostics.report(name, messages::PragmaError { text }),
                    _ => self.diagnostics.report(name, messages::PragmaMessage { text }),
                };
            }
            Pragma::FloatEnvironment => _ = self.diagnostics.report(name, messages::FloatPragma),
            Pragma::Ignored => {}
            Pragma::Unknown => _ = self.diagnostics.report(name, messages::UnknownPragma),
        }
    }

    /// `_Pragma("...")`, whose tokens are all located at the operator (C17 6.10.9).
    pub(super) fn pragma_operator(&mut self, operator: Token) -> Option<()> {
        let open = self.next_expanded_operand();
        self.expect(open, Punct::OpenParen)?;
        let string = self.next_expanded_operand();
        let close = self.next_expanded_operand();
        if string.kind != TokenKind::String {
            self.expected("a string literal", string);
            return None;
        }
        self.expect(close, Punct::CloseParen)?;
        let file = Arc::new(SourceFile::new("", destringize(self.spelling(string))));
        let mut lexer = Lexer::new(file, Loc::default(), self.dialect);
        let mut line: Vec<Token> = Vec::new();
        while line.last().is_none_or(|last| last.kind != TokenKind::End) {
            let token = lexer.next(Within::Line, self.interner, &mut Diagnostics::default());
            line.push(Token { loc: operator.loc, len: operator.len, ..token });
        }
        self.pragma(operator.span(), &line);
        Some(())
    }

    #[cold]
    pub(super) fn check_poison(&mut self, token: Token) {
        if self.pragmas.poisoned.contains(&token.text) {
            self.diagnostics.report(token.span(), messages::Poisoned { name: self.text(token) });
        }
    }

    fn pass_to_parser(&mut self, kind: PragmaKind, name: Span, operands: &[Token]) {
        self.output.tokens.push(Token::new(name, TokenKind::Pragma(kind), Symbol::EMPTY));
        for &operand in operands {
            let token = match operand.kind {
                TokenKind::End => Token { kind: TokenKind::PragmaEnd, ..operand },
                TokenKind::Invalid => self.report_stray(operand),
                _ => operand,
            };
            self.output.tokens.push(token);
        }
    }

    fn push_or_pop_macro(&mut self, pragma: Pragma, span: Span, operands: &[Token]) -> Option<()> {
        let text = self.string_operand(operands)?;
        let name = self.interner.intern(&text);
        self.screen(name);
        let pushed = self.pragmas.pushed_macros.entry(name).or_default();
        if let Pragma::PushMacro = pragma {
            pushed.push(self.macros.find(name));
        } else if let Some(definition) = pushed.pop() {
            self.macros.bind(name, definition);
        } else {
            self.diagnostics.report(span, messages::PopMacroWithoutPush { name: text });
        }
        Some(())
    }

    /// One or more strings, which may be in parentheses.
    fn string_operand(&mut self, operands: &[Token]) -> Option<String> {
        let is_enclosed = operands[0].is(Punct::OpenParen);
        let rest = &operands[usize::from(is_enclosed)..];
        let strings: Vec<String> =
            rest.iter().map_while(|&token| self.plain_string(token)).collect();
        if strings.is_empty() {
            self.expected("a string literal", rest[0]);
            return None;
        }
        if is_enclosed {
            self.expect(rest[strings.len()], Punct::CloseParen)?;
        }
        Some(strings.concat())
    }

    fn diagnostic_pragma(&mut self, name: Span, operands: &[Token]) {
        let warning = (operands.get(1).and_then(|&flag| self.plain_string(flag)))
            .and_then(|flag| flag.strip_prefix("-W").map(str::to_owned));
        let action = match (self.spelling(operands[0]), warning) {
            (b"push", _) => {
                self.pragmas.pushed_warnings += 1;
                PragmaAction::Push
            }
            (b"pop", _) if self.pragmas.pushed_warnings == 0 => {
                self.diagnostics.report(operands[0].span(), messages::PopWithoutPush);
                return;
            }
            (b"pop", _) => {
                self.pragmas.pushed_warnings -= 1;
                PragmaAction::Pop
            }
            (b"ignored", Some(warning)) => PragmaAction::Set(warning, PragmaLevel::Ignored),
            (b"warning", Some(warning)) => PragmaAction::Set(warning, PragmaLevel::Warning),
            (b"error" | b"fatal", Some(warning)) => PragmaAction::Set(warning, PragmaLevel::Error),
            _ => {
                self.diagnostics.report(operands[0].span(), messages::BadDiagnosticPragma);
                return;
            }
        };
        self.output.warning_pragmas.push(WarningPragma { loc: name.start, action });
    }
}

/// Drops the prefix and quotes of `literal`, and the backslash of `\"` and `\\`.
fn destringize(literal: &[u8]) -> Vec<u8> {
    let inside = literal[..literal.len() - 1].iter().skip_while(|&&byte| byte != b'"').skip(1);
    let mut bytes = inside.copied().peekable();
    let mut text = Vec::new();
    while let Some(byte) = bytes.next() {
        let escaped = bytes.next_if(|&next| byte == b'\\' && matches!(next, b'"' | b'\\'));
        text.push(escaped.unwrap_or(byte));
    }
    text
}

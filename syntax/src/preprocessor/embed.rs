//! `#embed` and `__has_embed` (C23 6.10.4), which clang has in every language.

use std::path::PathBuf;

use amdcc_diagnostics::Diagnostic;

use super::header::HeaderName;
use super::query::split_scope;
use super::{FileRead, MAX_TOKENS, Preprocessor, messages};
use crate::symbol::bare;
use crate::{Punct, Symbol, Token, TokenFlags, TokenKind};

#[derive(Default)]
struct Parameters<'t> {
    limit: Option<usize>,
    offset: usize,
    prefix: &'t [Token],
    suffix: &'t [Token],
    if_empty: &'t [Token],
    unknown: Option<Token>,
}

impl Preprocessor<'_> {
    pub(super) fn embed(&mut self, directive: Token, line: &[Token]) -> Option<()> {
        let line = self.expand_line(line);
        let (name, rest) = self.header_name(&line)?;
        let parameters = self.embed_parameters(rest)?;
        if let Some(unknown) = parameters.unknown {
            self.expected("`limit`, `prefix`, `suffix`, `if_empty` or `clang::offset`", unknown);
            return None;
        }
        let span = name.span.unwrap_or(directive.span());
        let Some((path, bytes)) = self.read_resource(&name, &parameters) else {
            let path = name.path.display().to_string();
            self.stop(Diagnostic::new(span, messages::MissingResource { path }));
            return None;
        };
        self.count_tokens(2 * bytes.len(), span).then_some(())?;
        let file = FileRead { path, is_system: false };
        if !self.output.files.contains(&file) {
            self.output.files.push(file);
        }
        if bytes.is_empty() {
            self.output.tokens.extend(parameters.if_empty);
            return Some(());
        }
        let numbers =
            Vec::from_iter((0..=u8::MAX).map(|byte| self.interner.intern(byte.to_string())));
        let comma = Token::new(span, TokenKind::Punct(Punct::Comma), Symbol::EMPTY);
        let number = |byte: u8| Token {
            flags: TokenFlags::SPACE_BEFORE,
            ..Token::new(span, TokenKind::Number, numbers[usize::from(byte)])
        };
        self.output.tokens.extend(parameters.prefix);
        self.output.tokens.extend(bytes.into_iter().flat_map(|byte| [comma, number(byte)]).skip(1));
        self.output.tokens.extend(parameters.suffix);
        Some(())
    }

    /// One of `__STDC_EMBED_NOT_FOUND__`, `__STDC_EMBED_FOUND__` and `__STDC_EMBED_EMPTY__`.
    pub(super) fn has_embed(&mut self, operand: &[Token]) -> Option<u32> {
        let (name, rest) = self.header_name(operand)?;
        let mut parameters = self.embed_parameters(rest)?;
        parameters.limit = Some(parameters.limit.map_or(1, |limit| limit.min(1)));
        let found = self.read_resource(&name, &parameters).filter(|_| parameters.unknown.is_none());
        Some(found.map_or(0, |(_, bytes)| if bytes.is_empty() { 2 } else { 1 }))
    }

    /// Reads no more than would pass the limit on tokens, as a device may have no end.
    fn read_resource(
        &self,
        name: &HeaderName,
        parameters: &Parameters,
    ) -> Option<(PathBuf, Vec<u8>)> {
        let limit = parameters.offset + parameters.limit.unwrap_or(MAX_TOKENS);
        let beside = (name.is_quoted || name.path.is_absolute()).then(|| self.current_dir());
        let mut dirs =
            beside.into_iter().chain(self.options.embed_dirs.iter().map(PathBuf::as_path));
        dirs.find_map(|dir| {
            let path = dir.join(&name.path);
            let mut bytes = self.file_system.read_bytes(&path, limit as u64).ok()?;
            Some((path, bytes.split_off(parameters.offset.min(bytes.len()))))
        })
    }

    /// ((identifier '::')? identifier ('(' balanced-tokens ')')?)*
    fn embed_parameters<'t>(&mut self, mut rest: &'t [Token]) -> Option<Parameters<'t>> {
        let mut parameters = Parameters::default();
        while rest[0].kind != TokenKind::End {
            let (scope, named) = split_scope(rest);
            if named[0].kind != TokenKind::Identifier {
                self.expected("a parameter of `#embed`", named[0]);
                return None;
            }
            let enclosed = self.balanced(&named[1..])?;
            rest = &named[1 + enclosed.len()..];
            let inside = enclosed.get(1..enclosed.len().saturating_sub(1));
            let words = [scope.unwrap_or(Symbol::EMPTY), named[0].text];
            match (words.map(|word| bare(self.interner.name(word))), inside) {
                (["", "limit"], Some(_)) => {
                    parameters.limit = Some(self.embed_count(enclosed)?.min(MAX_TOKENS))
                }
                (["clang", "offset"], Some(_)) => parameters.offset = self.embed_count(enclosed)?,
                (["", "prefix"], Some(inside)) => parameters.prefix = inside,
                (["", "suffix"], Some(inside)) => parameters.suffix = inside,
                (["", "if_empty"], Some(inside)) => parameters.if_empty = inside,
                _ => parameters.unknown = Some(named[0]),
            }
        }
        Some(parameters)
    }

    /// The parentheses at the start of `tokens` with what is between them, or nothing.
    fn balanced<'t>(&mut self, tokens: &'t [Token]) -> Option<&'t [Token]> {
        if !tokens[0].is(Punct::OpenParen) {
            return Some(&[]);
        }
        let mut depth = 0;
        let close = tokens.iter().position(|&token| {
            depth += i32::from(token.is(Punct::OpenParen)) - i32::from(token.is(Punct::CloseParen));
            depth == 0
        });
        match tokens[..close.unwrap_or(0)].iter().find(|token| token.kind == TokenKind::Invalid) {
            Some(&stray) => self.expected("a token", stray),
            None if let Some(close) = close => return Some(&tokens[..=close]),
            None => self.expected("`)`", tokens[tokens.len() - 1]),
        }
        None
    }

    fn embed_count(&mut self, enclosed: &[Token]) -> Option<usize> {
        const MOST: i128 = 1 << 28;
        let end = Token { kind: TokenKind::End, ..enclosed[enclosed.len() - 1] };
        let value = self.integer(&[enclosed, &[end]].concat())?;
        if !(0..=MOST).contains(&value) {
            self.expected(&format!("a count from 0 to {MOST}"), enclosed[1]);
            return None;
        }
        Some(value as usize)
    }
}

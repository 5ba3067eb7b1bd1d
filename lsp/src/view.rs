//! A document as its tokens are written, beside the index of its unit.

use std::ops::Range;
use std::path::{Path, PathBuf};

use amdcc_builtins::Target;
use amdcc_diagnostics::Span;
use amdcc_sema::index::Index;
use amdcc_syntax::{Punct, Token, TokenFlags, TokenKind, written_tokens};

use crate::text::{Text, range_in};

pub(crate) struct View {
    pub text: Text,
    pub target: Target,
    pub index: Index,
    pub tokens: Vec<(Token, Range<usize>)>,
    /// Those of the index that are in this document.
    pub scopes: Vec<Range<usize>>,
    path: PathBuf,
}

impl View {
    pub fn new(path: &Path, text: Text, target: Target, index: Index) -> View {
        let tokens = written_tokens(text.bytes(), index.unit.language);
        let mut view = View { text, target, index, tokens, scopes: Vec::new(), path: path.into() };
        view.scopes = view.index.outline.scopes.iter().filter_map(|&it| view.scope(it)).collect();
        view
    }

    /// The file and the range that define what is at `offset`.
    pub fn definition(&self, offset: usize) -> Option<(PathBuf, lsp_types::Range)> {
        if let Some(header) = self.header_at(offset) {
            return Some((header.to_owned(), lsp_types::Range::default()));
        }
        let place = self.index.sources.range(self.meaning(self.word_at(offset)?)?.span()?)?;
        Some((place.file.path().into(), range_in(place.file, place.bytes)))
    }

    /// The header that the `#include` around `offset` names.
    pub fn header_at(&self, offset: usize) -> Option<&Path> {
        let last = self.tokens.partition_point(|(_, bytes)| bytes.start <= offset);
        let hash = self.tokens[..last].iter().rposition(|(token, _)| starts_line(token))?;
        if !self.is(hash, Punct::Hash) || self.spelling(hash + 1) != "include" {
            return None;
        }
        let start = self.tokens.get(hash + 2)?.1.start;
        let rest = self.text.slice(start + 1..self.text.bytes().len());
        let name = rest.split(['"', '>', '\n']).next()?;
        let beside = self.path.with_file_name(name);
        let headers = self.index.files.iter().skip(1).map(|file| &*file.path);
        let is_on_name = (start..=start + name.len() + 1).contains(&offset);
        headers.filter(|path| is_on_name && path.ends_with(name)).min_by_key(|&path| path != beside)
    }

    /// The name or number that `offset` is in, or right after.
    pub fn word_at(&self, offset: usize) -> Option<usize> {
        let after = self.tokens.partition_point(|(_, bytes)| bytes.start <= offset);
        (after.saturating_sub(2)..after).rev().find(|&token| {
            let (Token { kind, .. }, bytes) = &self.tokens[token];
            matches!(kind, TokenKind::Identifier | TokenKind::Number) && offset <= bytes.end
        })
    }

    /// How many tokens start before `offset`.
    pub fn tokens_before(&self, offset: usize) -> usize {
        self.tokens.partition_point(|(_, bytes)| bytes.start < offset)
    }

    /// Empty past the last token.
    pub fn spelling(&self, token: usize) -> &str {
        self.tokens.get(token).map_or("", |(_, bytes)| self.text.slice(bytes.clone()))
    }

    pub fn punct(&self, token: usize) -> Option<Punct> {
        let TokenKind::Punct(punct) = self.tokens.get(token)?.0.kind else { return None };
        Some(punct)
    }

    pub fn is(&self, token: usize, punct: Punct) -> bool {
        self.punct(token) == Some(punct)
    }

    /// The bracket that the one at `close` closes.
    pub fn opening(&self, close: usize) -> Option<usize> {
        let mut depth = 0;
        (0..=close).rev().find(|&token| {
            match self.punct(token) {
                Some(Punct::CloseParen | Punct::CloseBracket | Punct::CloseBrace) => depth += 1,
                Some(Punct::OpenParen | Punct::OpenBracket | Punct::OpenBrace) => depth -= 1,
                _ => {}
            }
            depth == 0
        })
    }

    /// Where `span` is, if that is in this document.
    pub fn bytes_of(&self, span: Span) -> Option<Range<usize>> {
        let place = self.index.sources.range(span)?;
        (Path::new(place.file.path()) == self.path).then_some(place.bytes)
    }

    /// The offset from which this document knows of `span`: its own, or that of an `#include`.
    pub fn known_from(&self, span: Span) -> usize {
        let outermost = self.index.sources.includes(span.start).last().unwrap_or(span);
        self.bytes_of(outermost).map_or(0, |bytes| bytes.start)
    }

    pub fn opencl_version(&self) -> Option<u16> {
        match self.index.unit.language {
            amdcc_syntax::Language::OpenCl(version) => Some(version.number()),
            amdcc_syntax::Language::C { .. } => None,
        }
    }

    /// A block that has no `}` yet takes the rest of the document.
    fn scope(&self, span: Span) -> Option<Range<usize>> {
        let bytes = self.bytes_of(span)?;
        let is_closed = self.text.bytes()[..bytes.end].ends_with(b"}")
            || self.index.sources.is_from_macro(span.end);
        Some(if is_closed { bytes } else { bytes.start..self.text.bytes().len() })
    }
}

fn starts_line(token: &Token) -> bool {
    token.flags.contains(TokenFlags::LINE_START)
}

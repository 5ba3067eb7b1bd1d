//! Splits a file into preprocessing tokens (translation phase 3).
//!
//! The lexer reads text from which [`splice`] has already removed line splices and trigraphs, so
//! only the step from an offset to a location knows about them.

pub(crate) mod messages;
mod scan;
mod splice;
pub(crate) mod unicode;

use std::ops::Range;
use std::sync::Arc;

use amdcc_diagnostics::{Diagnostics, Loc, SourceFile, Span};
// The vector forms first ask what the processor has, which in a virtual machine takes longer than
// they save.
use memchr::arch::all::memchr::{One, Three, Two};

pub(crate) use self::scan::{Dialect, scan};
use self::splice::{Edit, EditKind};
use crate::{Interner, Language, Symbol, Token, TokenFlags, TokenKind};

pub(crate) struct Lexer {
    file: Arc<SourceFile>,
    dialect: Dialect,
    at: usize,
    /// The location of offset 0, moved on by the bytes that the edits passed so far removed.
    base: Loc,
    /// The edits not yet passed, the next one last.
    edits: Vec<Edit>,
    /// The flags of the next token.
    flags: TokenFlags,
}

/// Whether a line ending is blank space, or the end of a directive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Within {
    File,
    Line,
}

/// The tokens of `text` as it is written, directives included, each with its bytes.
pub fn written_tokens(text: &[u8], language: Language) -> Vec<(Token, Range<usize>)> {
    let (mut interner, mut diagnostics, base) = Default::default();
    let mut lexer = Lexer::new(Arc::new(SourceFile::new("", text)), base, language.into());
    let tokens =
        std::iter::repeat_with(|| lexer.next(Within::File, &mut interner, &mut diagnostics));
    let with_bytes = |token: Token| {
        let start = token.loc.distance_from(base).unwrap_or(0) as usize;
        (token, start..start + token.len as usize)
    };
    tokens.take_while(|token| token.kind != TokenKind::End).map(with_bytes).collect()
}

impl Lexer {
    pub(crate) fn new(file: Arc<SourceFile>, base: Loc, dialect: Dialect) -> Lexer {
        let (spliced, mut edits) = splice::splice(file.text(), dialect);
        edits.reverse();
        let file = spliced.map_or(file, |text| Arc::new(SourceFile::new("", text)));
        Lexer { file, dialect, at: 0, base, edits, flags: TokenFlags::SPACING }
    }

    /// The next token, or [`TokenKind::End`] if there is none `within` the file or line.
    #[inline(always)]
    pub(crate) fn next(
        &mut self,
        within: Within,
        interner: &mut Interner,
        diagnostics: &mut Diagnostics,
    ) -> Token {
        self.skip_blanks(within, diagnostics);
        let rest = self.rest();
        let (kind, len) = scan(rest, self.dialect);
        let text = symbol(kind, &rest[..len], interner);
        self.take(kind, text, len, diagnostics)
    }

    /// Reads `<name>` or `"name"`, in which neither `\` nor `//` is special, as a string token.
    pub(crate) fn header_name(
        &mut self,
        interner: &mut Interner,
        diagnostics: &mut Diagnostics,
    ) -> Option<Token> {
        let close = match self.peek(Within::Line, diagnostics)? {
            b'<' => b'>',
            b'"' => b'"',
            _ => return None,
        };
        let rest = self.rest();
        let last = Three::new(close, b'\n', b'\r').find(&rest[1..])? + 1;
        let text = (rest[last] == close).then(|| interner.intern(&rest[..=last]))?;
        Some(self.take(TokenKind::String, text, last + 1, diagnostics))
    }

    /// The first byte of the next token.
    pub(crate) fn peek(&mut self, within: Within, diagnostics: &mut Diagnostics) -> Option<u8> {
        self.skip_blanks(within, diagnostics);
        self.rest().first().copied()
    }

    pub(crate) fn next_token_loc(&mut self, diagnostics: &mut Diagnostics) -> Loc {
        self.skip_blanks(Within::File, diagnostics);
        self.span_at(self.at, 0).start
    }

    /// Moves to the next `#` that starts a line, or to the end of the file.
    pub(crate) fn skip_to_directive(&mut self, diagnostics: &mut Diagnostics) {
        // Only a line with a `/` can open a comment, so only such a line is read token by token.
        let mut slash = 0;
        loop {
            self.skip_blanks(Within::File, diagnostics);
            let starts_line = std::mem::take(&mut self.flags).contains(TokenFlags::LINE_START);
            let rest = self.rest();
            if rest.is_empty() || starts_line && matches!(rest, [b'#', ..] | [b'%', b':', ..]) {
                self.pass_edits(self.at, None);
                return;
            }
            if self.at > slash {
                let stop = Three::new(b'/', b'\n', b'\r').find(rest).unwrap_or(rest.len());
                if rest.get(stop) != Some(&b'/') {
                    self.at += stop;
                    continue;
                }
                slash = self.at + stop;
            }
            self.at += scan(self.rest(), self.dialect).1;
        }
    }

    /// The start of the line after the directive just read.
    pub(crate) fn next_line(&self) -> Loc {
        let ending = if self.rest().starts_with(b"\r\n") { 2 } else { self.rest().len().min(1) };
        self.base.advanced((self.at + ending) as u32)
    }

    #[inline(always)]
    fn rest(&self) -> &[u8] {
        &self.file.text()[self.at..]
    }

    #[inline(always)]
    fn take(
        &mut self,
        kind: TokenKind,
        text: Symbol,
        len: usize,
        diagnostics: &mut Diagnostics,
    ) -> Token {
        let (loc, source_len) = if self.edits.last().is_some_and(|edit| edit.at <= self.at + len) {
            self.edited_extent(len, diagnostics)
        } else {
            (self.base.advanced(self.at as u32), len as u32)
        };
        self.at += len;
        Token { kind, flags: std::mem::take(&mut self.flags), loc, len: source_len, text }
    }

    /// Where the next `len` bytes lie in the file as it was written.
    #[cold]
    fn edited_extent(&mut self, len: usize, diagnostics: &mut Diagnostics) -> (Loc, u32) {
        self.pass_edits(self.at, Some(diagnostics));
        let start = self.base.advanced(self.at as u32);
        let Some(last) = (self.at..self.at + len).last() else { return (start, 0) };
        while let Some(edit) = self.edits.pop_if(|edit| edit.at <= last) {
            self.pass(edit, Some(diagnostics));
        }
        let end = self.base.advanced(last as u32 + 1);
        (start, end.distance_from(start).unwrap_or(0))
    }

    /// Passes the edits written before the character at `offset`.
    fn pass_edits(&mut self, offset: usize, mut diagnostics: Option<&mut Diagnostics>) {
        while let Some(edit) = self.edits.pop_if(|edit| edit.precedes(offset)) {
            self.pass(edit, diagnostics.as_deref_mut());
        }
    }

    fn pass(&mut self, edit: Edit, diagnostics: Option<&mut Diagnostics>) {
        if let Some(diagnostics) = diagnostics {
            edit.warn(self.base.advanced(edit.at as u32), diagnostics);
        }
        self.base = self.base.advanced(edit.removed);
    }

    /// The span of `len` bytes at `offset`, which is not before any span made so far.
    fn span_at(&mut self, offset: usize, len: usize) -> Span {
        self.pass_edits(offset, None);
        Span::new(self.base.advanced(offset as u32), len as u32)
    }

    #[inline(always)]
    fn skip_blanks(&mut self, within: Within, diagnostics: &mut Diagnostics) {
        loop {
            let text = self.file.text();
            let (mut at, mut flags) = (self.at, self.flags);
            let stop = loop {
                match text.get(at) {
                    Some(b' ' | b'\t' | 0x0b | 0x0c) => flags |= TokenFlags::SPACE_BEFORE,
                    Some(b'\n' | b'\r') if within == Within::File => flags |= TokenFlags::SPACING,
                    stop => break stop,
                }
                at += 1;
            };
            (self.at, self.flags) = (at, flags);
            if !matches!(stop, Some(b'/' | 0 | 0x80..)) || !self.skip_long_blank(diagnostics) {
                return;
            }
            self.flags |= TokenFlags::SPACE_BEFORE;
        }
    }

    /// Skips a comment or an unusual space, if one is next.
    #[inline(never)]
    fn skip_long_blank(&mut self, diagnostics: &mut Diagnostics) -> bool {
        match self.rest() {
            [b'/', b'/', ..] => self.skip_line_comment(diagnostics),
            [b'/', b'*', ..] => self.skip_block_comment(diagnostics),
            [0, ..] => {
                // Text in UTF-16 without a byte-order mark has one in every other byte.
                if !self.file.text()[..self.at].iter().rev().any(|&byte| byte == 0) {
                    diagnostics.report(self.span_at(self.at, 1), messages::NullCharacter);
                }
                self.at += 1;
            }
            rest => {
                let Some(space) = unicode::leading_space(rest) else { return false };
                let span = self.span_at(self.at, space.len_utf8());
                let character = unicode::describe(space);
                diagnostics.report(span, messages::UnicodeSpace { character }).fix(span, " ");
                self.at += space.len_utf8();
            }
        }
        true
    }

    fn skip_line_comment(&mut self, diagnostics: &mut Diagnostics) {
        let end = self.at + Two::new(b'\n', b'\r').find(self.rest()).unwrap_or(self.rest().len());
        let mut warned = false;
        while let Some(edit) = self.edits.pop_if(|edit| edit.at < end) {
            let continued = self.file.text()[edit.at..end].trim_ascii_start();
            let hides_code = edit.at > self.at + 1
                && matches!(edit.kind, EditKind::Splice | EditKind::SpacedSplice)
                && !continued.is_empty()
                && !continued.starts_with(b"//");
            if hides_code && !std::mem::replace(&mut warned, true) {
                let span = Span::new(self.base.advanced(edit.at as u32), 1);
                diagnostics.report(span, messages::ContinuedComment);
            }
            self.pass(edit, None);
        }
        self.at = end;
    }

    fn skip_block_comment(&mut self, diagnostics: &mut Diagnostics) {
        let opening = self.span_at(self.at, 2);
        let body = &self.rest()[2..];
        let mut inner_opening = None;
        let close = One::new(b'/').iter(body).find(|&slash| {
            let closes = body[..slash].ends_with(b"*");
            if !closes && matches!(body[slash + 1..], [b'*', next, ..] if next != b'/') {
                inner_opening.get_or_insert(slash);
            }
            closes
        });
        let start = self.at + 2;
        let end = start + close.map_or(body.len(), |slash| slash + 1);
        if close.is_none() {
            diagnostics.report(opening, messages::UnclosedComment);
        } else if let Some(slash) = inner_opening {
            diagnostics.report(self.span_at(start + slash, 2), messages::NestedComment);
        }
        self.pass_edits(end - 1, None);
        self.at = end;
    }
}

/// The [`Token::text`] of a token spelled `spelling`. A name is the same with `\u` escapes as in UTF-8.
#[inline(always)]
pub(crate) fn symbol(kind: TokenKind, spelling: &[u8], interner: &mut Interner) -> Symbol {
    match kind {
        TokenKind::End => Symbol::EMPTY,
        TokenKind::Punct(_)
            if !matches!(spelling, b"<:" | b":>" | b"<%" | [b'%', b'>' | b':', ..]) =>
        {
            Symbol::EMPTY
        }
        _ if let Some(known) = interner.find(spelling) => known,
        TokenKind::Identifier if spelling.contains(&b'\\') => {
            interner.intern(unicode::without_universal_names(spelling))
        }
        _ => interner.add(spelling),
    }
}

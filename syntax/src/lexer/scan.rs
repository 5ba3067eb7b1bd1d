//! Recognizes one preprocessing token (C17 6.4) at the start of some text.

use super::unicode;
use crate::{CStandard, Language, Punct, TokenKind};

/// The ways in which the languages spell tokens differently.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub(super) trigraphs: bool,
    /// Whether `u`, `U` and `u8` can start a literal.
    unicode_prefixes: bool,
    /// Whether `'` separates digits, and `u8` can start a character constant.
    is_c23: bool,
}

impl From<Language> for Dialect {
    fn from(language: Language) -> Dialect {
        let is_c23 = language.is_c_from(CStandard::C23);
        Dialect {
            trigraphs: !language.is_gnu() && !is_c23,
            unicode_prefixes: language.is_c_from(CStandard::C11),
            is_c23,
        }
    }
}

static IN_NAME: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

/// The kind and length of the token that starts `text`: [`TokenKind::End`] at the end of a line.
#[inline(always)]
pub(crate) fn scan(text: &[u8], dialect: Dialect) -> (TokenKind, usize) {
    match text {
        [] | [b'\n' | b'\r', ..] => (TokenKind::End, 0),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$', ..] => {
            let len = name_end(text, 1);
            match text.get(len) {
                Some(&quote @ (b'"' | b'\'')) if is_prefix(&text[..len], quote, dialect) => {
                    quoted(text, len)
                }
                _ => (TokenKind::Identifier, len),
            }
        }
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            (TokenKind::Number, number_end(text, dialect))
        }
        [b'"' | b'\'', ..] => quoted(text, 0),
        _ => match punctuator(text) {
            Some((punct, len)) => (TokenKind::Punct(punct), len),
            None => unusual(text),
        },
    }
}

#[inline(always)]
fn name_end(text: &[u8], mut at: usize) -> usize {
    loop {
        match text.get(at) {
            Some(&byte) if IN_NAME[usize::from(byte)] => at += 1,
            Some(b'\\' | 0x80..) if let Some((_, len)) = unicode::leading_letter(&text[at..]) => {
                at += len;
            }
            _ => return at,
        }
    }
}

fn number_end(text: &[u8], dialect: Dialect) -> usize {
    let mut at = 1;
    loop {
        at = name_end(text, at);
        match text[at - 1..] {
            [_, b'.', ..] | [b'e' | b'E' | b'p' | b'P', b'+' | b'-', ..] => at += 1,
            [_, b'\'', next, ..] if dialect.is_c23 && IN_NAME[usize::from(next)] => at += 2,
            _ => return at,
        }
    }
}

fn is_prefix(name: &[u8], quote: u8, dialect: Dialect) -> bool {
    match name {
        b"L" => true,
        b"u" | b"U" => dialect.unicode_prefixes,
        b"u8" => dialect.is_c23 || dialect.unicode_prefixes && quote == b'"',
        _ => false,
    }
}

/// A literal whose opening quote is at `open`. An unclosed one takes the rest of the line.
fn quoted(text: &[u8], open: usize) -> (TokenKind, usize) {
    let quote = text[open];
    let kind = if quote == b'"' { TokenKind::String } else { TokenKind::Character };
    let mut at = open + 1;
    loop {
        match text[at..] {
            [] | [b'\n' | b'\r', ..] => return (TokenKind::Invalid, at),
            [b'\\', next, ..] if next != b'\n' && next != b'\r' => at += 2,
            [byte, ..] if byte == quote => return (kind, at + 1),
            _ => at += 1,
        }
    }
}

#[cold]
fn unusual(text: &[u8]) -> (TokenKind, usize) {
    match unicode::leading_letter(text) {
        Some(_) => (TokenKind::Identifier, name_end(text, 0)),
        None => (TokenKind::Invalid, unicode::stray_len(text)),
    }
}

#[inline(always)]
fn punctuator(text: &[u8]) -> Option<(Punct, usize)> {
    use Punct::*;
    let byte = |index: usize| text.get(index).copied().unwrap_or(0);
    let or_assign = |plain, assign| if byte(1) == b'=' { (assign, 2) } else { (plain, 1) };
    Some(match (byte(0), byte(1)) {
        (b'(', _) => (OpenParen, 1),
        (b')', _) => (CloseParen, 1),
        (b'[', _) => (OpenBracket, 1),
        (b']', _) => (CloseBracket, 1),
        (b'{', _) => (OpenBrace, 1),
        (b'}', _) => (CloseBrace, 1),
        (b',', _) => (Comma, 1),
        (b';', _) => (Semicolon, 1),
        (b'?', _) => (Question, 1),
        (b'~', _) => (Tilde, 1),
        (b'.', b'.') if byte(2) == b'.' => (Ellipsis, 3),
        (b'.', _) => (Dot, 1),
        (b':', b'>') => (CloseBracket, 2),
        (b':', _) => (Colon, 1),
        (b'#', b'#') => (HashHash, 2),
        (b'#', _) => (Hash, 1),
        (b'+', b'+') => (PlusPlus, 2),
        (b'+', _) => or_assign(Plus, PlusEqual),
        (b'-', b'-') => (MinusMinus, 2),
        (b'-', b'>') => (Arrow, 2),
        (b'-', _) => or_assign(Minus, MinusEqual),
        (b'*', _) => or_assign(Star, StarEqual),
        (b'/', _) => or_assign(Slash, SlashEqual),
        (b'%', b':') if text.starts_with(b"%:%:") => (HashHash, 4),
        (b'%', b':') => (Hash, 2),
        (b'%', b'>') => (CloseBrace, 2),
        (b'%', _) => or_assign(Percent, PercentEqual),
        (b'&', b'&') => (AmpAmp, 2),
        (b'&', _) => or_assign(Amp, AmpEqual),
        (b'|', b'|') => (PipePipe, 2),
        (b'|', _) => or_assign(Pipe, PipeEqual),
        (b'^', _) => or_assign(Caret, CaretEqual),
        (b'!', _) => or_assign(Bang, BangEqual),
        (b'=', _) => or_assign(Equal, EqualEqual),
        (b'<', b'<') if byte(2) == b'=' => (ShiftLeftEqual, 3),
        (b'<', b'<') => (ShiftLeft, 2),
        (b'<', b':') => (OpenBracket, 2),
        (b'<', b'%') => (OpenBrace, 2),
        (b'<', _) => or_assign(Less, LessEqual),
        (b'>', b'>') if byte(2) == b'=' => (ShiftRightEqual, 3),
        (b'>', b'>') => (ShiftRight, 2),
        (b'>', _) => or_assign(Greater, GreaterEqual),
        _ => return None,
    })
}

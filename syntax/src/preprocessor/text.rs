//! Turns tokens back into text, and text into string literals.

use crate::{Interner, Symbol, Token, TokenFlags, TokenKind};

/// A punctuator carries a spelling only if it was written as a digraph.
pub(super) fn spelling(token: Token, interner: &Interner) -> &[u8] {
    match token.kind {
        TokenKind::Punct(punct) if token.text == Symbol::EMPTY => punct.spelling().as_bytes(),
        _ => interner.bytes(token.text),
    }
}

/// The text of `tokens`, with one space wherever there was any.
pub(super) fn spell(tokens: impl IntoIterator<Item = Token>, interner: &Interner) -> Vec<u8> {
    let mut text = Vec::new();
    for token in tokens.into_iter().filter(|token| token.kind != TokenKind::End) {
        if token.flags.contains(TokenFlags::SPACE_BEFORE) && !text.is_empty() {
            text.push(b' ');
        }
        text.extend_from_slice(spelling(token, interner));
    }
    text
}

/// Appends `text` as it must be written inside a string literal.
pub(super) fn push_escaped(literal: &mut Vec<u8>, text: &[u8]) {
    for &byte in text {
        match byte {
            b'"' | b'\\' => literal.extend([b'\\', byte]),
            b'\n' => literal.extend(b"\\n"),
            b'\r' => literal.extend(b"\\r"),
            _ => literal.push(byte),
        }
    }
}

pub(super) fn string_literal(text: &str) -> Vec<u8> {
    let mut literal = vec![b'"'];
    push_escaped(&mut literal, text.as_bytes());
    literal.push(b'"');
    literal
}

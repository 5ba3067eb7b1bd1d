//! Builds the result of one macro call: arguments, `#`, `##` and `__VA_OPT__` (C23 6.10.5.1-3).
//!
//! An operand that comes to nothing leaves a placemarker, so `##` always has a token on each side.

use std::ops::Range;

use amdcc_diagnostics::{Loc, Span};

use super::macro_table::{BodyToken, Form, MacroId, Role};
use super::stray::already_reported;
use super::text::{push_escaped, spelling};
use super::{MAX_TOKENS, Preprocessor, messages};
use crate::{Punct, Symbol, Token, TokenFlags, TokenKind, lexer};

/// No body or argument holds this kind of token.
const PLACEMARKER: TokenKind = TokenKind::End;

/// Tokens of an argument that lie at most this many bytes apart share one region of locations.
const MAX_GAP: u32 = 64;

pub(super) struct Call {
    pub(super) id: MacroId,
    pub(super) span: Span,
    /// The arguments as written, and then those that have been expanded.
    pub(super) tokens: Vec<Token>,
    /// Where its arguments start in the preprocessor's list.
    pub(super) first_argument: usize,
    /// Whether `, ## __VA_ARGS__` drops its comma.
    pub(super) omits_variadic: bool,
    /// Where the body starts in the definition, and in this expansion.
    defined_at: Loc,
    expanded_at: Loc,
}

/// Ranges of [`Call::tokens`].
pub(super) struct Argument {
    written: Range<usize>,
    expanded: Option<Range<usize>>,
}

impl Call {
    pub(super) fn new(id: MacroId, span: Span, tokens: Vec<Token>, first_argument: usize) -> Call {
        let (defined_at, expanded_at) = Default::default();
        Call { id, span, tokens, first_argument, omits_variadic: false, defined_at, expanded_at }
    }

    /// A token of the body, at its place in this expansion.
    fn placed(&self, token: Token) -> Token {
        let offset = token.loc.distance_from(self.defined_at).unwrap_or(0);
        Token { loc: self.expanded_at.advanced(offset), ..token }
    }
}

impl Argument {
    pub(super) fn new(written: Range<usize>) -> Argument {
        Argument { written, expanded: None }
    }
}

impl Preprocessor<'_> {
    pub(super) fn substitute(&mut self, call: &mut Call, result: &mut Vec<Token>) {
        let definition = &self.macros[call.id];
        let body = self.macros.body(definition);
        let (Some(first), Some(last)) = (body.first(), body.last()) else { return };
        let text = first.token.span().to(last.token.span());
        let Ok(start) = self.sources.add_expansion(definition.name.span(), text, call.span) else {
            return self.stop_at(call.span, messages::OutOfLocations);
        };
        (call.defined_at, call.expanded_at) = (text.start, start);
        let body = definition.body.start as usize..definition.body.end as usize;
        self.substitute_range(call, body, result);
        remove_placemarkers(result);
    }

    fn substitute_range(&mut self, call: &mut Call, body: Range<usize>, result: &mut Vec<Token>) {
        let mut at = body.start;
        while at < body.end && !self.output.stopped_early {
            let first = self.body_token(call, at);
            let is_paste = |this: &Self, at| at < body.end && this.role(at) == Role::Paste;
            let is_pasted = is_paste(self, at + 1);
            at = self.push_operand(call, at, is_pasted, result);
            while is_paste(self, at) {
                while is_paste(self, at) {
                    at += 1;
                }
                let (operand, seam) = (at, result.len());
                at = self.push_operand(call, operand, true, result);
                if !result[seam - 1].is(Punct::Comma) || !self.is_variadic(call, operand) {
                    let span = first.span().to(self.body_token(call, at - 1).span());
                    let right = result.remove(seam);
                    result[seam - 1] = self.paste(result[seam - 1], right, span);
                } else if call.omits_variadic {
                    result[seam - 1] = Token::new(first.span(), PLACEMARKER, Symbol::EMPTY);
                }
            }
        }
    }

    /// Appends at least one token for the operand at `at`, and returns where the next one starts.
    fn push_operand(
        &mut self,
        call: &mut Call,
        at: usize,
        is_pasted: bool,
        result: &mut Vec<Token>,
    ) -> usize {
        let BodyToken { token, role } = self.macros.bodies[at];
        let (token, start) = (call.placed(token), result.len());
        let mut next = at + 1;
        match role {
            Role::Plain | Role::Paste => result.push(token),
            Role::Parameter(index) => {
                let argument = call.first_argument + index as usize;
                let range = if is_pasted {
                    self.arguments[argument].written.clone()
                } else {
                    self.expanded_argument(call, argument)
                };
                self.push_argument(&call.tokens[range], token.span(), result);
            }
            Role::Stringize => {
                next = self.push_operand(call, at + 1, true, result);
                let span = token.span().to(self.body_token(call, next - 1).span());
                let string = self.stringize(&result[start..], span);
                result.truncate(start);
                result.push(string);
            }
            Role::Optional { close } => {
                next += close as usize;
                let variadic = call.first_argument + self.macros[call.id].parameters.len() - 1;
                if !self.expanded_argument(call, variadic).is_empty() {
                    self.substitute_range(call, at + 2..next - 1, result);
                }
            }
        }
        match result.get_mut(start) {
            Some(first) => first.flags = (first.flags - TokenFlags::SPACING) | token.flags,
            None => result.push(Token { kind: PLACEMARKER, text: Symbol::EMPTY, ..token }),
        }
        next
    }

    fn role(&self, at: usize) -> Role {
        self.macros.bodies[at].role
    }

    fn body_token(&self, call: &Call, at: usize) -> Token {
        call.placed(self.macros.bodies[at].token)
    }

    fn is_variadic(&self, call: &Call, at: usize) -> bool {
        let definition = &self.macros[call.id];
        definition.form == Form::Variadic
            && self.role(at) == Role::Parameter(definition.parameters.len() as u32 - 1)
    }

    fn expanded_argument(&mut self, call: &mut Call, argument: usize) -> Range<usize> {
        let Argument { written, expanded } = &self.arguments[argument];
        if let Some(expanded) = expanded {
            return expanded.clone();
        }
        let mut range = written.clone();
        let written = &call.tokens[range.clone()];
        if written.iter().any(|token| self.macros.find(token.text).is_some()) {
            let mut expanded = self.buffer();
            self.expand_list(written, &mut expanded);
            range = call.tokens.len()..call.tokens.len() + expanded.len();
            call.tokens.append(&mut expanded);
            self.recycle(expanded);
        }
        self.arguments[argument].expanded = Some(range.clone());
        range
    }

    /// Appends `tokens` at new locations, which remember that they stand for `parameter`.
    fn push_argument(&mut self, tokens: &[Token], parameter: Span, result: &mut Vec<Token>) {
        if result.len() + tokens.len() > MAX_TOKENS {
            self.count_tokens(result.len() + tokens.len(), parameter);
            return;
        }
        let is_near = |left: &Token, right: &Token| {
            right.loc.distance_from(left.span().end).is_some_and(|gap| gap <= MAX_GAP)
        };
        for run in tokens.chunk_by(is_near) {
            let text = run[0].span().to(run[run.len() - 1].span());
            let Ok(start) = self.sources.add_argument(text, parameter) else {
                return self.stop_at(parameter, messages::OutOfLocations);
            };
            result.extend(run.iter().map(|&token| {
                let offset = token.loc.distance_from(text.start).unwrap_or(0);
                Token { loc: start.advanced(offset), ..token }
            }));
        }
    }

    fn stringize(&mut self, tokens: &[Token], span: Span) -> Token {
        let mut literal = vec![b'"'];
        let mut is_spaced = false;
        for &token in tokens {
            is_spaced |= token.flags.contains(TokenFlags::SPACE_BEFORE);
            if token.kind == PLACEMARKER {
                continue;
            }
            if std::mem::take(&mut is_spaced) && literal.len() > 1 {
                literal.push(b' ');
            }
            let spelling = self.spelling(token);
            let len = spelling.len();
            match spelling {
                b"\\" => literal.push(b'\\'),
                _ => push_escaped(&mut literal, spelling),
            }
            if !self.count_tokens(len, span) {
                break;
            }
        }
        literal.push(b'"');
        if lexer::scan(&literal, self.dialect) != (TokenKind::String, literal.len()) {
            self.diagnostics.report(span, messages::BadStringize);
            return already_reported(span);
        }
        Token::new(span, TokenKind::String, self.interner.intern(literal))
    }

    fn paste(&mut self, left: Token, right: Token, span: Span) -> Token {
        let flags = left.flags & TokenFlags::SPACING;
        if right.kind == PLACEMARKER {
            return left;
        }
        if left.kind == PLACEMARKER {
            return Token { flags: (right.flags - TokenFlags::SPACING) | flags, ..right };
        }
        self.pasted.clear();
        self.pasted.extend_from_slice(spelling(left, self.interner));
        self.pasted.extend_from_slice(spelling(right, self.interner));
        self.count_tokens(self.pasted.len(), span);
        let (kind, len) = lexer::scan(&self.pasted, self.dialect);
        if len != self.pasted.len() {
            let message = messages::BadPaste { left: self.text(left), right: self.text(right) };
            self.diagnostics.report(span, message);
            return already_reported(span);
        }
        let text = lexer::symbol(kind, &self.pasted, self.interner);
        self.screen(text);
        Token { flags, ..Token::new(span, kind, text) }
    }
}

/// A placemarker's space passes to the token after it.
fn remove_placemarkers(tokens: &mut Vec<Token>) {
    let mut spacing = TokenFlags::empty();
    tokens.retain_mut(|token| {
        token.flags |= std::mem::take(&mut spacing);
        if token.kind == PLACEMARKER {
            spacing = token.flags & TokenFlags::SPACING;
        }
        token.kind != PLACEMARKER
    });
}

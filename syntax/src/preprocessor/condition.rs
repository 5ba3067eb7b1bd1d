//! The condition of `#if` and `#elif` (C17 6.10.1): its macros and `defined` are replaced, and then
//! it is evaluated, once for each answer that another target would give.

use super::stray::already_reported;
use super::{ConditionOutcome, Preprocessor};
use crate::{Punct, Token, TokenKind};

impl Preprocessor<'_> {
    /// A condition with an error in it is false.
    pub(super) fn condition(&mut self, line: &[Token]) -> bool {
        let mut tokens = self.buffer();
        let varying = self.expand_condition(line, &mut tokens);
        let is_true = self.evaluate(&tokens);
        if !varying.is_empty() {
            self.offer_alternatives(&mut tokens, &varying);
        }
        self.recycle(tokens);
        is_true
    }

    fn evaluate(&mut self, tokens: &[Token]) -> bool {
        !self.output.stopped_early && self.integer(tokens).is_some_and(|value| value != 0)
    }

    fn offer_alternatives(&mut self, tokens: &mut [Token], varying: &[(usize, Token)]) {
        let names = Vec::from_iter(varying.iter().map(|&(_, name)| self.text(name)));
        let kept = std::mem::take(self.diagnostics);
        self.capabilities.note_condition(&names, &mut |answers| {
            for (&(position, _), &answer) in varying.iter().zip(answers) {
                tokens[position] = self.truth(tokens[position], answer);
            }
            let is_true = self.evaluate(tokens);
            ConditionOutcome {
                is_true,
                diagnostics: Vec::from_iter(std::mem::take(self.diagnostics)),
            }
        });
        *self.diagnostics = kept;
    }

    /// Returns the varying macros that `defined` asked about, each with its answer's position.
    fn expand_condition(&mut self, line: &[Token], tokens: &mut Vec<Token>) -> Vec<(usize, Token)> {
        self.pending.extend(line.iter().rev());
        let mut varying = Vec::new();
        loop {
            let mut token = self.next_expanded();
            if token.text == self.names.defined {
                let name = self.defined_operand();
                let if_varying = name.filter(|name| self.macros.is_watched_and_unread(name.text));
                varying.extend(if_varying.map(|name| (tokens.len(), name)));
                token = match name {
                    Some(name) => self.truth(token, self.macros.peek(name.text).is_some()),
                    None => already_reported(token.span()),
                };
            }
            if tokens.push_mut(token).kind == TokenKind::End {
                return varying;
            }
        }
    }

    fn defined_operand(&mut self) -> Option<Token> {
        let first = self.next_operand();
        let is_enclosed = first.is(Punct::OpenParen);
        let operand = if is_enclosed { self.next_operand() } else { first };
        let name = self.macro_name(operand)?;
        if is_enclosed {
            let close = self.next_operand();
            self.expect(close, Punct::CloseParen)?;
        }
        Some(name)
    }

    fn truth(&mut self, place: Token, is_true: bool) -> Token {
        let digit = self.interner.intern(if is_true { "1" } else { "0" });
        Token::new(place.span(), TokenKind::Number, digit)
    }
}

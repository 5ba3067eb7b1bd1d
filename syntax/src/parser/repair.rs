//! Mends the tokens where one slip is by far the likeliest cause, so that all after it parses.

use amdcc_diagnostics::nearest;

use super::names::NameKind;
use super::{Parser, messages};
use crate::{Keyword, Punct, Symbol, Token, TokenKind};

/// How many more `}` than `{` there are.
pub(super) fn brace_balance(tokens: &[Token]) -> isize {
    let weight = |token: &Token| match token.kind {
        TokenKind::Punct(Punct::CloseBrace) => 1,
        TokenKind::Punct(Punct::OpenBrace) => -1,
        _ => 0,
    };
    tokens.iter().map(weight).sum()
}

impl Parser<'_> {
    /// Puts a `brace` here, if the unit lacks exactly one, and says whether it did.
    pub(super) fn supply_brace(&mut self, brace: Punct) -> bool {
        let lacking = if brace == Punct::OpenBrace { 1 } else { -1 };
        if self.brace_balance != lacking {
            return false;
        }
        self.missing(brace);
        self.tokens.insert(
            self.at,
            Token { kind: brace.into(), len: 0, text: Symbol::EMPTY, ..self.token() },
        );
        self.brace_balance = 0;
        true
    }

    /// Turns an undeclared name into the keyword that it nearly is, if as a name it could not
    /// stand here. Says whether it did. Sema guesses at misspelled types, since it has the typedefs.
    pub(super) fn respell_keyword(&mut self) -> bool {
        let token = self.token();
        let is_unknown = token.kind == TokenKind::Identifier
            && self.names.kind(token.text) == NameKind::Undeclared;
        if !is_unknown || !self.follows_like_a_keyword() {
            return false;
        }
        let keywords =
            || Keyword::all(self.language).filter(|&(_, keyword)| shapes_the_parse(keyword));
        let word = self.text(token);
        let guess = nearest(word, keywords().map(|(spelling, _)| spelling));
        let Some((meant, keyword)) = keywords().find(|&(spelling, _)| Some(spelling) == guess)
        else {
            return false;
        };
        let message = messages::MisspelledKeyword { word: word.to_owned() };
        self.diagnostics.report(token.span(), message).suggest(token.span(), Some(meant));
        self.tokens[self.at].kind = keyword.into();
        true
    }

    /// Whether a word, a block, or the header of a loop or `switch` comes after the current token.
    fn follows_like_a_keyword(&self) -> bool {
        let is_word_or_block = |token: &Token| match token.kind {
            TokenKind::Keyword(keyword) => keyword != Keyword::Attribute,
            kind => matches!(
                kind,
                TokenKind::Identifier | TokenKind::Number | TokenKind::Punct(Punct::OpenBrace)
            ),
        };
        if !self.is_ahead(1, Punct::OpenParen) {
            return is_word_or_block(&self.ahead(1));
        }
        let mut open = 0;
        for (index, token) in self.tokens.iter().enumerate().skip(self.at + 1) {
            match token.kind {
                TokenKind::Punct(Punct::OpenParen) => open += 1,
                TokenKind::Punct(Punct::CloseParen) if open == 1 => {
                    return self.tokens[index + 1].is(Punct::OpenBrace);
                }
                TokenKind::Punct(Punct::CloseParen) => open -= 1,
                TokenKind::Punct(Punct::Semicolon) => return true,
                _ => {}
            }
        }
        false
    }
}

fn shapes_the_parse(keyword: Keyword) -> bool {
    use Keyword::*;
    let statements = [Case, Else, For, Goto, Return, Switch, While];
    let specifiers = [
        Struct, Union, Enum, Typedef, Static, Extern, Inline, Kernel, Const, Volatile, Global,
        Local, Constant, Private,
    ];
    statements.contains(&keyword) || specifiers.contains(&keyword)
}

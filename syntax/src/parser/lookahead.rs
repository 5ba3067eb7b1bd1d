//! Whether a declaration begins here.

use super::Parser;
use super::names::NameKind;
use crate::{Keyword, Punct, Token, TokenKind};

impl Parser<'_> {
    pub(super) fn starts_specifiers(&self, token: Token) -> bool {
        match token.kind {
            TokenKind::Keyword(Keyword::Extension) => false,
            TokenKind::Keyword(keyword) => begins_specifier(keyword),
            TokenKind::Identifier => self.names.kind(token.text).is_type(),
            _ => false,
        }
    }

    /// Also true before a name that can only be meant as a type, such as a misspelled one.
    pub(super) fn starts_declaration(&self) -> bool {
        self.starts_specifiers(self.token())
            || self.starts_attribute()
            || (self.is(TokenKind::Identifier)
                && self.names.kind(self.token().text) == NameKind::Undeclared
                && self.is_followed_by_declarator())
    }

    /// After the `}` of a struct or enum: whether what follows is no declarator, but a new
    /// declaration, or the end of everything.
    pub(super) fn starts_another_declaration(&self) -> bool {
        match self.kind() {
            TokenKind::End => true,
            TokenKind::Keyword(Keyword::Attribute) => false,
            TokenKind::Keyword(_) => self.starts_line(),
            _ => self.starts_specifiers(self.token()) && self.is_followed_by_declarator(),
        }
    }

    /// Whether the current name is followed by another, or by `*` and what a declarator would be.
    pub(super) fn is_followed_by_declarator(&self) -> bool {
        use Punct::{Comma, Equal, OpenBracket, OpenParen, Semicolon};
        let stars = (1..).take_while(|&distance| self.is_ahead(distance, Punct::Star)).count();
        let next = self.ahead(stars + 1);
        let after = self.ahead(stars + 2).kind;
        match next.kind {
            TokenKind::Identifier if stars > 0 => {
                matches!(
                    after,
                    TokenKind::Punct(Comma | Equal | OpenBracket | OpenParen | Semicolon)
                )
            }
            TokenKind::Identifier => true,
            TokenKind::Keyword(keyword) => {
                keyword != Keyword::Attribute && begins_specifier(keyword)
            }
            _ => false,
        }
    }
}

pub(super) fn begins_specifier(keyword: Keyword) -> bool {
    use Keyword::*;
    matches!(
        keyword,
        Auto | Extern
            | Register
            | Static
            | Typedef
            | ThreadLocal
            | Inline
            | Noreturn
            | Kernel
            | Alignas
            | Attribute
            | Extension
            | Const
            | Volatile
            | Restrict
            | Atomic
            | Global
            | Local
            | Constant
            | Private
            | Generic
            | ReadOnly
            | WriteOnly
            | ReadWrite
            | Void
            | Bool
            | Char
            | Short
            | Int
            | Long
            | Int128
            | Signed
            | Unsigned
            | Half
            | Float16
            | BFloat16
            | Float
            | Double
            | Struct
            | Union
            | Enum
            | Typeof
            | TypeofUnqual
            | AutoType
            | Annotation
            | Constexpr
            | Imaginary
            | Complex
            | BitInt
            | Pipe
    )
}

//! Answers `__has_builtin(name)`, `__has_include(<file>)` and their relatives.

use super::header::Search;
use super::{Preprocessor, features};
use crate::symbol::bare;
use crate::{Keyword, Punct, Symbol, Token, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Query {
    Name(NameQuery),
    CAttribute,
    Warning,
    Include(Search),
    Embed,
}

/// A question about one name, whose answer is yes or no.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NameQuery {
    Builtin,
    Attribute,
    Feature,
    Extension,
    Identifier,
    /// Whether the operand is this part of the triple.
    Target(u8),
    /// Asks about something that amdcc has none of.
    Never,
}

impl Query {
    fn expands_operand(self) -> bool {
        matches!(
            self,
            Query::Name(NameQuery::Attribute)
                | Query::CAttribute
                | Query::Include(_)
                | Query::Embed
        )
    }
}

impl Preprocessor<'_> {
    /// Reads the operand of `query`. `None` if that has an error.
    pub(super) fn query(&mut self, query: Query) -> Option<u32> {
        let mut operand = self.parenthesized()?;
        if query.expands_operand() {
            operand = self.expand_line(&operand);
        }
        let (answer, rest) = match query {
            Query::Name(query) => {
                let name = self.queried_name(operand[0])?;
                (self.answer(query, self.interner.name(name)).into(), &operand[1..])
            }
            Query::CAttribute => {
                let (scope, named) = split_scope(&operand);
                let name = self.queried_name(named[0])?;
                let word = |symbol| bare(self.interner.name(symbol));
                (self.capabilities.c_attribute_version(scope.map(word), word(name)), &named[1..])
            }
            Query::Warning => (self.has_warning(operand[0])?.into(), &operand[1..]),
            Query::Include(search) => {
                let (name, rest) = self.header_name(&operand)?;
                (self.find_header(&name, search).is_some().into(), rest)
            }
            Query::Embed => return self.has_embed(&operand),
        };
        if rest[0].kind != TokenKind::End {
            self.expected("`)`", rest[0]);
            return None;
        }
        Some(answer)
    }

    /// The tokens between the next pair of parentheses, and a [`TokenKind::End`] at the second.
    fn parenthesized(&mut self) -> Option<Vec<Token>> {
        let open = self.next_operand();
        self.expect(open, Punct::OpenParen)?;
        let (mut tokens, mut depth) = (Vec::new(), 0_usize);
        loop {
            let token = self.next_operand();
            match token.kind {
                TokenKind::End => self.expect(token, Punct::CloseParen)?,
                TokenKind::Punct(Punct::OpenParen) => depth += 1,
                TokenKind::Punct(Punct::CloseParen) if depth > 0 => depth -= 1,
                TokenKind::Punct(Punct::CloseParen) => {
                    tokens.push(Token { kind: TokenKind::End, ..token });
                    return self.count_tokens(tokens.len(), open.span()).then_some(tokens);
                }
                _ => {}
            }
            tokens.push(token);
        }
    }

    fn has_warning(&mut self, operand: Token) -> Option<bool> {
        let Some(flag) = self.plain_string(operand) else {
            self.expected("a string such as `\"-Wundef\"`", operand);
            return None;
        };
        Some(flag.strip_prefix("-W").is_some_and(|name| self.capabilities.has_warning(name)))
    }

    fn queried_name(&mut self, operand: Token) -> Option<Symbol> {
        if operand.kind != TokenKind::Identifier {
            self.expected("a name", operand);
            return None;
        }
        Some(operand.text)
    }

    fn answer(&self, query: NameQuery, name: &str) -> bool {
        let (language, built_in) = (self.options.language, &self.options.built_in);
        let is_keyword = || Keyword::all(language).any(|(keyword, _)| keyword == name);
        match query {
            NameQuery::Builtin => {
                self.capabilities.has_builtin(name)
                    || matches!(
                        name.strip_prefix("__is_target_"),
                        Some("arch" | "vendor" | "os" | "environment")
                    )
                    || name.starts_with("__builtin_") && is_keyword()
            }
            NameQuery::Attribute => self.capabilities.has_attribute(bare(name)),
            NameQuery::Feature | NameQuery::Extension
                if built_in.features.contains(&bare(name)) =>
            {
                true
            }
            NameQuery::Feature | NameQuery::Extension if bare(name) == "blocks" => {
                self.capabilities.has_blocks()
            }
            NameQuery::Feature => features::has_feature(bare(name), language),
            NameQuery::Extension => features::has_extension(bare(name)),
            NameQuery::Identifier => !is_keyword(),
            NameQuery::Target(index) => {
                let part = built_in.triple.split('-').nth(index.into());
                name.eq_ignore_ascii_case(part.filter(|it| !it.is_empty()).unwrap_or("unknown"))
            }
            NameQuery::Never => false,
        }
    }
}

/// Takes `scope::` from the start of `tokens`, if it is there.
pub(super) fn split_scope(tokens: &[Token]) -> (Option<Symbol>, &[Token]) {
    match tokens {
        [scope, first, second, rest @ ..] if first.is(Punct::Colon) && second.is(Punct::Colon) => {
            (Some(scope.text), rest)
        }
        _ => (None, tokens),
    }
}

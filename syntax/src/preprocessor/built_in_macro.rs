//! Macros whose value is computed: `__LINE__`, `__has_builtin(name)` and their relatives.

use super::include::Search;
use super::macro_table::{Form, Macro};
use super::stray::already_reported;
use super::{Preprocessor, features, is, string_literal, token_at};
use crate::{Keyword, Punct, Token, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BuiltInMacro {
    Number(Count),
    String(Text),
    Query(Query),
    /// Defined so that `#ifdef` finds it. It acts only once it reaches the output.
    Pragma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    Line,
    Counter,
    IncludeLevel,
    EvalMethod,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Text {
    File,
    FileName,
    BaseFile,
    Date,
    Time,
    Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Query {
    Builtin,
    Attribute,
    CAttribute,
    Feature,
    Extension,
    Warning,
    Include,
    IncludeNext,
    Embed,
    Identifier,
    /// Whether the operand is this part of the triple.
    Target(u8),
    /// Asks about something that amdcc has none of.
    Never,
}

const BUILT_IN_MACROS: &[(&str, BuiltInMacro)] = {
    use BuiltInMacro as M;
    &[
        ("__LINE__", M::Number(Count::Line)),
        ("__COUNTER__", M::Number(Count::Counter)),
        ("__INCLUDE_LEVEL__", M::Number(Count::IncludeLevel)),
        ("__FLT_EVAL_METHOD__", M::Number(Count::EvalMethod)),
        ("__FILE__", M::String(Text::File)),
        ("__FILE_NAME__", M::String(Text::FileName)),
        ("__BASE_FILE__", M::String(Text::BaseFile)),
        ("__DATE__", M::String(Text::Date)),
        ("__TIME__", M::String(Text::Time)),
        ("__TIMESTAMP__", M::String(Text::Timestamp)),
        ("__has_builtin", M::Query(Query::Builtin)),
        ("__has_attribute", M::Query(Query::Attribute)),
        ("__has_c_attribute", M::Query(Query::CAttribute)),
        ("__has_feature", M::Query(Query::Feature)),
        ("__has_extension", M::Query(Query::Extension)),
        ("__has_warning", M::Query(Query::Warning)),
        ("__has_include", M::Query(Query::Include)),
        ("__has_include_next", M::Query(Query::IncludeNext)),
        ("__has_embed", M::Query(Query::Embed)),
        ("__is_identifier", M::Query(Query::Identifier)),
        ("__is_target_arch", M::Query(Query::Target(0))),
        ("__is_target_vendor", M::Query(Query::Target(1))),
        ("__is_target_os", M::Query(Query::Target(2))),
        ("__is_target_environment", M::Query(Query::Target(3))),
        ("__has_constexpr_builtin", M::Query(Query::Never)),
        ("__has_declspec_attribute", M::Query(Query::Never)),
        ("__building_module", M::Query(Query::Never)),
        ("_Pragma", M::Pragma),
    ]
};

impl Preprocessor<'_> {
    pub(super) fn define_built_in_macros(&mut self) {
        for &(name, built_in) in BUILT_IN_MACROS {
            let name = token_at(self.end, TokenKind::Identifier, self.interner.intern(name));
            let form = Form::BuiltIn(built_in);
            self.macros.define(Macro {
                name,
                form,
                parameters: 0..0,
                body: 0..0,
                is_active: false,
            });
        }
    }

    /// False if `name` stays as it is.
    pub(super) fn expand_built_in(&mut self, name: Token, built_in: BuiltInMacro) -> bool {
        let number = |value: u32| (TokenKind::Number, value.to_string().into_bytes());
        let value = match built_in {
            BuiltInMacro::Pragma => return false,
            BuiltInMacro::Number(count) => Some(number(self.count(count, name))),
            BuiltInMacro::String(text) => {
                Some((TokenKind::String, string_literal(&self.built_in_text(text, name))))
            }
            BuiltInMacro::Query(query) => self.query(query).map(number),
        };
        self.pending.push(match value {
            Some((kind, spelling)) => token_at(name.span(), kind, self.interner.intern(spelling)),
            None => already_reported(name.span()),
        });
        true
    }

    fn count(&mut self, count: Count, name: Token) -> u32 {
        match count {
            Count::Line => {
                let call = self.sources.outermost_call(name.span());
                self.sources.position(call.end).map_or(0, |position| position.line)
            }
            Count::Counter => {
                self.counter += 1;
                self.counter - 1
            }
            Count::IncludeLevel => self.files.len().saturating_sub(1) as u32,
            Count::EvalMethod => 0,
        }
    }

    fn built_in_text(&self, text: Text, name: Token) -> String {
        let path = || self.sources.position(name.loc).map_or("", |position| position.path);
        match text {
            Text::File => self.options.path_map.apply(path()),
            Text::FileName => path().rsplit('/').next().unwrap_or_default().into(),
            Text::BaseFile => self.options.path_map.apply(&self.main_path.to_string_lossy()),
            Text::Date | Text::Time | Text::Timestamp => {
                // The fields have fixed places: `Sun, 06 Nov 1994 08:49:37 GMT`.
                let now = httpdate::fmt_http_date(self.options.time);
                let (weekday, month, year, time) =
                    (&now[..3], &now[8..11], &now[12..16], &now[17..25]);
                let day = now[5..7].trim_start_matches('0');
                match text {
                    Text::Date => format!("{month} {day:>2} {year}"),
                    Text::Time => time.into(),
                    _ => format!("{weekday} {month} {day:>2} {time} {year}"),
                }
            }
        }
    }

    fn query(&mut self, query: Query) -> Option<u32> {
        let mut operand = self.parenthesized()?;
        if let Query::Attribute
        | Query::CAttribute
        | Query::Include
        | Query::IncludeNext
        | Query::Embed = query
        {
            operand = self.expand_line(&operand);
        }
        let (answer, rest) = match query {
            Query::Include => self.has_include(&operand, Search::FromStart)?,
            Query::IncludeNext => self.has_include(&operand, Search::AfterCurrent)?,
            Query::Embed => return self.has_embed(&operand),
            Query::Warning => (self.has_warning(operand[0])?, &operand[1..]),
            _ => self.query_name(query, &operand)?,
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

    fn has_include<'t>(
        &mut self,
        operand: &'t [Token],
        search: Search,
    ) -> Option<(u32, &'t [Token])> {
        let (name, rest) = self.header_name(operand)?;
        Some((self.find_header(&name, search).is_some().into(), rest))
    }

    fn has_warning(&mut self, operand: Token) -> Option<u32> {
        let Some(flag) = self.plain_string(operand) else {
            self.expected("a string such as `\"-Wundef\"`", operand);
            return None;
        };
        Some(flag.strip_prefix("-W").is_some_and(|name| self.capabilities.has_warning(name)).into())
    }

    fn query_name<'t>(&mut self, query: Query, operand: &'t [Token]) -> Option<(u32, &'t [Token])> {
        let (scope, operand) = match operand {
            [scope, first, second, rest @ ..]
                if query == Query::CAttribute
                    && is(*first, Punct::Colon)
                    && is(*second, Punct::Colon) =>
            {
                (Some(scope.text), rest)
            }
            _ => (None, operand),
        };
        if operand[0].kind != TokenKind::Identifier {
            self.expected("a name", operand[0]);
            return None;
        }
        let (name, language) = (self.interner.name(operand[0].text), self.options.language);
        let is_keyword = || Keyword::all(language).any(|(keyword, _)| keyword == name);
        let answer = match query {
            Query::CAttribute => {
                let scope = scope.map(|scope| bare(self.interner.name(scope)));
                return Some((
                    self.capabilities.c_attribute_version(scope, bare(name)),
                    &operand[1..],
                ));
            }
            Query::Builtin => {
                self.capabilities.has_builtin(name)
                    || name.starts_with("__is_target_")
                        && BUILT_IN_MACROS.iter().any(|it| it.0 == name)
                    || name.starts_with("__builtin_") && is_keyword()
            }
            Query::Attribute => self.capabilities.has_attribute(bare(name)),
            Query::Feature | Query::Extension
                if self.options.built_in.features.contains(&bare(name)) =>
            {
                true
            }
            Query::Feature | Query::Extension if bare(name) == "blocks" => {
                self.capabilities.has_blocks()
            }
            Query::Feature => features::has_feature(bare(name), language),
            Query::Extension => features::has_extension(bare(name)),
            Query::Identifier => !is_keyword(),
            Query::Target(index) => {
                let part = self.options.built_in.triple.split('-').nth(index.into());
                name.eq_ignore_ascii_case(part.filter(|it| !it.is_empty()).unwrap_or("unknown"))
            }
            Query::Never | Query::Embed | Query::Warning | Query::Include | Query::IncludeNext => {
                false
            }
        };
        Some((answer.into(), &operand[1..]))
    }
}

/// `__name__` means `name`.
pub(super) fn bare(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}

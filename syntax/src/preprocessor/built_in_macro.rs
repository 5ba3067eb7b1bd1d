//! Macros whose value is computed: `__LINE__`, `__has_builtin(name)` and their relatives.

use super::Preprocessor;
use super::header::Search;
use super::macro_table::{Form, Macro};
use super::query::{NameQuery, Query};
use super::stray::already_reported;
use super::text::string_literal;
use crate::{Token, TokenKind};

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

const BUILT_IN_MACROS: &[(&str, BuiltInMacro)] = {
    use BuiltInMacro as M;
    const fn name(query: NameQuery) -> BuiltInMacro {
        M::Query(Query::Name(query))
    }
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
        ("__has_builtin", name(NameQuery::Builtin)),
        ("__has_attribute", name(NameQuery::Attribute)),
        ("__has_c_attribute", M::Query(Query::CAttribute)),
        ("__has_feature", name(NameQuery::Feature)),
        ("__has_extension", name(NameQuery::Extension)),
        ("__has_warning", M::Query(Query::Warning)),
        ("__has_include", M::Query(Query::Include(Search::FromStart))),
        ("__has_include_next", M::Query(Query::Include(Search::AfterCurrent))),
        ("__has_embed", M::Query(Query::Embed)),
        ("__is_identifier", name(NameQuery::Identifier)),
        ("__is_target_arch", name(NameQuery::Target(0))),
        ("__is_target_vendor", name(NameQuery::Target(1))),
        ("__is_target_os", name(NameQuery::Target(2))),
        ("__is_target_environment", name(NameQuery::Target(3))),
        ("__has_constexpr_builtin", name(NameQuery::Never)),
        ("__has_declspec_attribute", name(NameQuery::Never)),
        ("__building_module", name(NameQuery::Never)),
        ("_Pragma", M::Pragma),
    ]
};

impl Preprocessor<'_> {
    pub(super) fn define_built_in_macros(&mut self) {
        for &(name, built_in) in BUILT_IN_MACROS {
            let name = Token::new(self.end, TokenKind::Identifier, self.interner.intern(name));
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
            Some((kind, spelling)) => Token::new(name.span(), kind, self.interner.intern(spelling)),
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
}

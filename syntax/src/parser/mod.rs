//! A recursive-descent parser for C and OpenCL C.
//!
//! It tracks which names are typedefs, since the grammar depends on that, and leaves every other
//! question about names and types to Sema. It always yields a tree: a rule that fails returns the
//! proof of its report, and the nearest statement, member or declaration skips to its own end.

mod assembly;
mod attribute;
mod basic_type;
mod block_literal;
mod cursor;
mod declaration;
mod declarator;
mod error;
mod expression;
mod initializer;
mod lookahead;
mod loop_pragma;
pub(crate) mod messages;
mod names;
mod pragma;
mod primary;
mod qualifier;
mod recovery;
mod repair;
mod specifiers;
mod statement;
mod tagged;

use amdcc_diagnostics::{Diagnostics, Reported};

use self::names::{NameKind, Names};
use crate::ast::Ast;
use crate::{Interner, Keyword, Language, Symbol, Token, TokenKind};

/// A part's tree is checked and freed while it is still in the processor's cache.
const PART_TOKENS: usize = 8192;

/// What is left of a unit, which is parsed a part at a time.
pub struct Unparsed {
    language: Language,
    // As in `Parser`.
    tokens: Vec<Token>,
    brace_balance: isize,
    at: usize,
    names: Names,
    last_error: Option<(usize, Reported)>,
}

impl Unparsed {
    /// `tokens` end with [`TokenKind::End`]. `type_names` are the built-in typedefs.
    pub fn new(
        mut tokens: Vec<Token>,
        language: Language,
        type_names: impl IntoIterator<Item = Symbol>,
        interner: &Interner,
    ) -> Unparsed {
        mark_keywords(&mut tokens, language, interner);
        let mut names = Names::new(interner.count());
        type_names.into_iter().for_each(|name| names.declare(name, NameKind::Type));
        let brace_balance = repair::brace_balance(&tokens);
        Unparsed { language, tokens, brace_balance, at: 0, names, last_error: None }
    }

    /// Parses some whole external declarations, and leaves the rest, if there is any.
    pub fn next_part(
        self,
        interner: &Interner,
        diagnostics: &mut Diagnostics,
    ) -> (Ast, Option<Unparsed>) {
        let Unparsed { language, tokens, brace_balance, at, names, last_error } = self;
        let mut parser = Parser {
            ast: Ast::with_room_for((tokens.len() - at).min(2 * PART_TOKENS)),
            tokens,
            brace_balance,
            at,
            language,
            interner,
            diagnostics,
            names,
            depth: 0,
            last_error,
            closing_blocks: false,
            open_blocks: 0,
        };
        while !parser.is(TokenKind::End) && !parser.may_end_part(at) {
            parser.item();
        }
        let goes_on = !parser.is(TokenKind::End);
        let Parser { ast, tokens, brace_balance, at, names, last_error, .. } = parser;
        (
            ast,
            goes_on.then_some(Unparsed { language, tokens, brace_balance, at, names, last_error }),
        )
    }
}

impl Parser<'_> {
    /// The attributes of a pragma apply to later declarations, so no part ends after one.
    fn may_end_part(&self, start: usize) -> bool {
        self.at >= start + PART_TOKENS
            && self.at + PART_TOKENS <= self.tokens.len()
            && self.ast.pragma_attributes.is_empty()
            && !self.closing_blocks
    }
}

fn mark_keywords(tokens: &mut [Token], language: Language, interner: &Interner) {
    let mut keywords = vec![None; interner.count()];
    for (spelling, keyword) in Keyword::all(language) {
        if let Some(symbol) = interner.find(spelling) {
            keywords[symbol.index()] = Some(keyword);
        }
    }
    for token in tokens.iter_mut().filter(|token| token.kind == TokenKind::Identifier) {
        if let Some(keyword) = keywords[token.text.index()] {
            token.kind = TokenKind::Keyword(keyword);
        }
    }
}

type Parsed<T> = Result<T, Reported>;

struct Parser<'a> {
    tokens: Vec<Token>,
    /// How many more `}` than `{` the tokens have.
    brace_balance: isize,
    at: usize,
    language: Language,
    interner: &'a Interner,
    diagnostics: &'a mut Diagnostics,
    names: Names,
    ast: Ast,
    /// How many recursive rules are under way.
    depth: u32,
    /// The token up to which the last syntax error accounts for what is wrong.
    last_error: Option<(usize, Reported)>,
    /// Set when a `}` was found missing, until every open block has ended.
    closing_blocks: bool,
    open_blocks: usize,
}

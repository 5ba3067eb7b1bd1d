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
use la_arena::Arena;

use self::names::{NameKind, Names};
use crate::ast::Ast;
use crate::{Interner, Keyword, Language, Symbol, Token, TokenKind};

/// Parses `tokens`, which end with [`TokenKind::End`]. `type_names` are the built-in typedefs.
pub fn parse(
    mut tokens: Vec<Token>,
    language: Language,
    type_names: impl IntoIterator<Item = Symbol>,
    interner: &Interner,
    diagnostics: &mut Diagnostics,
) -> Ast {
    mark_keywords(&mut tokens, language, interner);
    let mut names = Names::new(interner.count());
    type_names.into_iter().for_each(|name| names.declare(name, NameKind::Type));
    // A little more than real programs need, since growing would copy and touch each page twice.
    let ast = Ast {
        items: Vec::new(),
        pragma_attributes: Arena::new(),
        exprs: Arena::with_capacity(tokens.len() * 2 / 3),
        stmts: Arena::with_capacity(tokens.len() / 8),
    };
    let mut parser = Parser {
        brace_balance: repair::brace_balance(&tokens),
        tokens,
        at: 0,
        language,
        interner,
        diagnostics,
        names,
        ast,
        depth: 0,
        last_error: None,
        closing_blocks: false,
        open_blocks: 0,
    };
    parser.translation_unit();
    parser.ast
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

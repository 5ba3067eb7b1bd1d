//! Checks a syntax tree and builds the typed one.
//!
//! A check that fails reports once and returns the proof, which `?` carries to the enclosing
//! statement or declaration. A name whose declaration failed stays in scope with that proof, so its
//! uses fail in silence. The typed tree therefore holds no error nodes.

mod assembly;
mod attribute;
mod block;
mod builtin;
mod call;
mod declare;
mod deferred;
mod dialect;
mod expr;
mod extensions;
mod fat_pointer;
mod formula;
mod implied;
mod initializer;
mod limits;
pub(crate) mod messages;
mod nodes;
mod outline;
mod predeclared;
mod report;
mod scope;
mod stmt;
mod warn;

pub(crate) use attribute::attribute_is_known;
pub(crate) use call::is_function_builtin;

use std::mem;
use std::rc::Rc;

use amdcc_diagnostics::{Diagnostics, Reported, SourceMap};
use amdcc_syntax::Unparsed;
use amdcc_syntax::ast::{Ast, Item};
use la_arena::Arena;

use self::block::Blocks;
use self::call::Library;
use self::declare::PragmaState;
use self::deferred::Deferred;
use self::dialect::Dialect;
use self::limits::Spent;
use self::scope::Scopes;
use self::stmt::Body;
use self::warn::Watch;
use crate::index::Outline;
use crate::target_view::TargetView;
use crate::tree::{ExprId, Unit};
use crate::{Options, Reading, index};

/// Parses and checks the tokens. The unit is fit to compile only if no error was reported.
pub(crate) fn check(
    reading: &mut Reading,
    options: &Options,
    target: TargetView,
    outline: Option<&mut Outline>,
) -> Unit {
    let Reading { preprocessed, names, sources, diagnostics } = reading;
    let (tokens, mut names) = (mem::take(&mut preprocessed.tokens), mem::take(names));
    let language = options.preprocessor.language;
    let type_names = predeclared::type_names(language, &mut names);
    let mut unit = Unit::new(language, names);
    unit.exprs = Arena::with_capacity(tokens.len());
    unit.stmts = Arena::with_capacity(tokens.len() / 8);
    let unparsed = Unparsed::new(tokens, language, type_names, &unit.names);
    let mut checker = Checker {
        ast: Rc::default(),
        options,
        sources,
        dialect: Dialect::new(options, target),
        unit_target: target,
        scopes: Scopes::new(unit.names.count()),
        pragmas: PragmaState::default(),
        target,
        body: None,
        is_in_prototype: false,
        implied_assignments: Vec::new(),
        blocks: Blocks::default(),
        library: Library::default(),
        spent: Spent::default(),
        dropped: 0,
        has_open_queries: false,
        deferred: Deferred::default(),
        watch: Watch::new(options.enables_warnings || !preprocessed.warning_pragmas.is_empty()),
        unit,
        diagnostics,
        outline,
    };
    checker.translation_unit(unparsed);
    if let Some(ast) = Rc::into_inner(checker.ast).filter(|_| options.is_last_work) {
        ast.abandon();
    }
    checker.unit
}

type Checked<T> = Result<T, Reported>;

struct Checker<'a> {
    // What is checked.
    /// The current part of the unit. It is shared, so that a check can hold a node.
    ast: Rc<Ast>,
    options: &'a Options,
    sources: &'a SourceMap,
    unit_target: TargetView<'a>,

    // What holds at the current point.
    dialect: Dialect,
    scopes: Scopes,
    pragmas: PragmaState,
    /// That of the function being defined, which an attribute may have changed.
    target: TargetView<'a>,
    /// The function being defined.
    body: Option<Body>,
    /// Inside a parameter list that is not a definition's.
    is_in_prototype: bool,
    /// Assignments that a declarator implies, chiefly of run-time array lengths. They wait for the
    /// construct around the declarator to evaluate them.
    implied_assignments: Vec<ExprId>,

    // What is kept for later.
    blocks: Blocks,
    library: Library,
    spent: Spent,
    /// How many statements and declarators have been left out of the tree for an error.
    dropped: usize,
    /// Whether some `__builtin_constant_p` or object size has been left to the optimizer.
    has_open_queries: bool,
    deferred: Deferred<'a>,
    watch: Watch,

    // What comes out.
    unit: Unit,
    diagnostics: &'a mut Diagnostics,
    /// `Some` for an editor.
    outline: Option<&'a mut Outline>,
}

impl Checker<'_> {
    fn translation_unit(&mut self, unparsed: Unparsed) {
        self.predeclare_types();
        self.scopes.open();
        let mut rest = Some(unparsed);
        while let Some(unparsed) = rest {
            // The next part takes the last one's memory.
            drop(mem::take(&mut self.ast));
            let part;
            (part, rest) = unparsed.next_part(&self.unit.names, self.diagnostics);
            self.part(Rc::new(part));
        }
        self.complete_tentative_definitions();
        self.resolve_aliases();
        self.settle_undefined_functions();
        self.settle_foreign_functions();
        self.report_deferred();

        self.warn_of_unit();
    }

    fn part(&mut self, ast: Rc<Ast>) {
        self.ast = Rc::clone(&ast);
        if let Some(outline) = &mut self.outline {
            outline.scopes.extend(index::scopes(&ast));
        }
        for item in &ast.items {
            self.scopes.undeclared.clear();
            match item {
                Item::Declaration(declaration) => drop(self.declaration(declaration)),
                Item::Function(definition) => self.function_definition(definition),
                Item::StaticAssert(assertion) => drop(self.static_assert(assertion)),
                Item::Assembly(text) => self.file_assembly(text),
                Item::Pragma(pragma) => self.pragma(*pragma),
            }
        }
    }
}

/// Like collecting into a `Result`, but it checks every item even after one has failed.
fn check_all<T>(items: impl IntoIterator<Item = Checked<T>>) -> Checked<Vec<T>> {
    let mut failure = Ok(());
    let checked = items
        .into_iter()
        .filter_map(|item| item.map_err(|reported| failure = Err(reported)).ok())
        .collect();
    failure.map(|()| checked)
}

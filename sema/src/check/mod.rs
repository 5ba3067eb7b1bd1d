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

use amdcc_diagnostics::{Diagnostic, Diagnostics, Reported, SourceMap, Span};
use amdcc_syntax::Symbol;
use amdcc_syntax::ast::{Ast, Item};
use la_arena::Arena;
use rustc_hash::FxHashMap;

use self::block::Blocks;
use self::call::Library;
use self::declare::PragmaState;
use self::dialect::Dialect;
use self::scope::{Binding, Scopes, Tag};
use self::stmt::Body;
use self::warn::Uses;
use crate::environment::Optimization;
use crate::index::Outline;
use crate::target_view::TargetView;
use crate::tree::{ExprId, Node, Unit};
use crate::{Options, Reading, index};

/// The height of the tallest tree. Long chains such as `a + b + ...` reach it without nesting.
const MAX_DEPTH: u32 = 40_000;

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
    let ast = amdcc_syntax::parse(tokens, language, type_names, &names, diagnostics);
    let mut unit = Unit::new(language, names);
    unit.exprs = Arena::with_capacity(2 * ast.exprs.len());
    unit.stmts = Arena::with_capacity(2 * ast.stmts.len());
    let mut checker = Checker {
        ast: &ast,
        options,
        sources,
        target,
        unit_target: target,
        outline,
        diagnostics,
        dialect: Dialect::new(options, target),
        ordinary: Scopes::new(unit.names.count()),
        tags: Scopes::new(unit.names.count()),
        unit,
        linked: FxHashMap::default(),
        undeclared: FxHashMap::default(),
        overload_sets: Arena::new(),
        library: Library::default(),
        pragmas: PragmaState::default(),
        body: None,
        blocks: Blocks::default(),
        implied_assignments: Vec::new(),
        is_in_prototype: false,
        doubtful_calls: Vec::new(),
        depth: 0,
        data_bytes: 0,
        repeated_elements: 0,
        dropped: 0,
        deferred: Vec::new(),
        stops_at_ir: options.stops_at_ir,
        is_optimized: options.optimization != Optimization::None,
        wants_optional_warnings: options.enables_warnings
            || !preprocessed.warning_pragmas.is_empty(),
        held_warnings: Vec::new(),
        uses: Uses::default(),
        has_unset_resource: false,
        pointer_sizes: Vec::new(),
    };
    checker.translation_unit();
    if let Some(outline) = checker.outline {
        outline.scopes = index::scopes(&ast);
    }
    checker.unit
}

type Checked<T> = Result<T, Reported>;

struct Checker<'a> {
    ast: &'a Ast,
    options: &'a Options,
    sources: &'a SourceMap,
    /// That of the function being defined, which an attribute may have changed.
    target: TargetView<'a>,
    unit_target: TargetView<'a>,
    /// `Some` for an editor.
    outline: Option<&'a mut Outline>,
    diagnostics: &'a mut Diagnostics,
    dialect: Dialect,
    unit: Unit,
    ordinary: Scopes<Binding>,
    tags: Scopes<Tag>,
    /// Names with linkage, which mean one thing in every scope that declares them.
    linked: FxHashMap<Symbol, Binding>,
    /// Names that this external declaration has already been told are undeclared.
    undeclared: FxHashMap<Symbol, Reported>,
    overload_sets: Arena<scope::OverloadSet>,
    library: Library,
    pragmas: PragmaState,
    /// The function being defined.
    body: Option<Body>,
    blocks: Blocks,
    /// Assignments that a declarator implies, chiefly of run-time array lengths. They wait for the
    /// construct around the declarator to evaluate them.
    implied_assignments: Vec<ExprId>,
    /// Inside a parameter list that is not a definition's.
    is_in_prototype: bool,
    /// Builtin calls that may be wrong for this target, if they are compiled.
    doubtful_calls: Vec<(ExprId, TargetView<'a>)>,
    depth: u32,
    /// The size of the static variables whose bytes an object file holds.
    data_bytes: u64,
    /// How many elements the range designators have copied.
    repeated_elements: u64,
    /// How many statements and declarators have been left out of the tree for an error.
    dropped: usize,
    /// Errors that count if their node is compiled.
    deferred: Vec<(Node, Diagnostic)>,
    stops_at_ir: bool,
    is_optimized: bool,
    /// Whether a warning that is off by default may have been turned on.
    wants_optional_warnings: bool,
    /// Warnings that count if their expression can be evaluated.
    held_warnings: Vec<(ExprId, Diagnostic)>,
    uses: Uses,
    /// The function being defined declares a buffer resource without a value.
    has_unset_resource: bool,
    /// The uses of `sizeof` on an expression that is a pointer.
    pointer_sizes: Vec<ExprId>,
}

impl Checker<'_> {
    fn translation_unit(&mut self) {
        self.predeclare_types();
        self.open_scope();
        for item in &self.ast.items {
            self.undeclared.clear();
            match item {
                Item::Declaration(declaration) => drop(self.declaration(declaration)),
                Item::Function(definition) => self.function_definition(definition),
                Item::StaticAssert(assertion) => drop(self.static_assert(assertion)),
                Item::Assembly(text) => self.file_assembly(text),
                Item::Pragma(pragma) => self.pragma(*pragma),
            }
        }
        self.complete_tentative_definitions();
        self.resolve_aliases();
        self.settle_undefined_functions();
        self.settle_foreign_functions();
        self.report_deferred();
        self.check_compiled_builtin_calls();
        self.warn_of_unit();
    }

    /// Runs a check that may call itself.
    fn nested<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        if self.depth == MAX_DEPTH {
            return self.fail(span, messages::TooDeep { limit: MAX_DEPTH });
        }
        self.depth += 1;
        let checked = check(self);
        self.depth -= 1;
        checked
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

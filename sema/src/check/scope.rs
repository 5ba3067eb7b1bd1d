//! What names mean at the current point (C17 6.2.1).

use amdcc_diagnostics::{Origin, Reported, Span};
use amdcc_syntax::Symbol;
use amdcc_syntax::ast::Name;
use la_arena::{Arena, Idx};
use rustc_hash::FxHashMap;

use super::{Checked, Checker, messages};
use crate::tree::{FunctionId, VariableId};
use crate::types::{EnumId, QualType, RecordId, TypeId};

pub(super) struct Scopes {
    pub ordinary: NameSpace<Binding>,
    pub tags: NameSpace<Tag>,
    /// Names with linkage, which mean one thing in every scope that declares them.
    pub linked: FxHashMap<Symbol, Binding>,
    pub overload_sets: Arena<OverloadSet>,
    /// Names that this external declaration has already been told are undeclared.
    pub undeclared: FxHashMap<Symbol, Reported>,
}

#[derive(Clone, Copy)]
pub(super) enum Binding {
    Variable(VariableId),
    Function(FunctionId),
    Overloads(Idx<OverloadSet>),
    Type(QualType),
    Enumerator {
        value: i128,
        ty: TypeId,
    },
    /// The declaration was refused.
    Invalid(Reported),
}

/// The functions of one name, when any of them is `overloadable`.
pub(super) type OverloadSet = Vec<FunctionId>;

#[derive(Clone, Copy)]
pub(super) enum Tag {
    Record(RecordId),
    Enum(EnumId),
}

#[derive(Clone, Copy)]
pub(super) struct Entry<T> {
    pub meaning: T,
    pub span: Span,
    depth: u32,
}

/// A look-up is one index, since closing a scope puts back what it hid.
pub(super) struct NameSpace<T> {
    /// For each symbol, one more than the position of its visible entry.
    visible: Vec<u32>,
    /// Each with the `visible` value that it replaced.
    entries: Vec<(Symbol, u32, Entry<T>)>,
    depth: u32,
}

pub(super) struct Suspended {
    ordinary: Vec<(Name, Binding)>,
    tags: Vec<(Name, Tag)>,
}

/// Built-in types are in a scope around the file's.
const FILE_DEPTH: u32 = 1;

impl Scopes {
    pub fn new(symbols: usize) -> Scopes {
        Scopes {
            ordinary: NameSpace::new(symbols),
            tags: NameSpace::new(symbols),
            linked: FxHashMap::default(),
            overload_sets: Arena::new(),
            undeclared: FxHashMap::default(),
        }
    }

    pub fn depth(&self) -> u32 {
        self.ordinary.depth
    }

    pub fn open(&mut self) {
        self.ordinary.open();
        self.tags.open();
    }

    pub fn close(&mut self) {
        self.ordinary.close();
        self.tags.close();
    }

    /// Leaves the innermost scope, to declare something in the one around it.
    pub fn suspend(&mut self) -> Suspended {
        let suspended =
            Suspended { ordinary: self.ordinary.innermost(), tags: self.tags.innermost() };
        self.close();
        suspended
    }

    pub fn resume(&mut self, suspended: Suspended) {
        self.open();
        suspended
            .ordinary
            .into_iter()
            .for_each(|(name, binding)| self.ordinary.declare(name, binding));
        suspended.tags.into_iter().for_each(|(name, tag)| self.tags.declare(name, tag));
    }
}

impl<T: Copy> NameSpace<T> {
    fn new(symbols: usize) -> NameSpace<T> {
        NameSpace { visible: vec![0; symbols], entries: Vec::new(), depth: 0 }
    }

    pub fn find(&self, name: Symbol) -> Option<Entry<T>> {
        let position = self.visible.get(name.index())?.checked_sub(1)?;
        Some(self.entries[position as usize].2)
    }

    pub fn find_in_innermost(&self, name: Symbol) -> Option<Entry<T>> {
        self.find(name).filter(|entry| entry.depth == self.depth)
    }

    pub fn declare(&mut self, name: Name, meaning: T) {
        let hidden = std::mem::replace(
            &mut self.visible[name.symbol.index()],
            self.entries.len() as u32 + 1,
        );
        self.entries.push((
            name.symbol,
            hidden,
            Entry { meaning, span: name.span, depth: self.depth },
        ));
    }

    /// The names in scope, innermost first.
    pub fn names(&self) -> impl Iterator<Item = (Symbol, T)> {
        self.entries.iter().rev().map(|&(name, _, entry)| (name, entry.meaning))
    }

    fn innermost(&self) -> Vec<(Name, T)> {
        let outer = self.entries.iter().rposition(|(.., entry)| entry.depth < self.depth);
        self.entries[outer.map_or(0, |last| last + 1)..]
            .iter()
            .map(|&(symbol, _, entry)| (Name { symbol, span: entry.span }, entry.meaning))
            .collect()
    }

    fn open(&mut self) {
        self.depth += 1;
    }

    fn close(&mut self) {
        while let Some((name, hidden, _)) =
            self.entries.pop_if(|(.., entry)| entry.depth == self.depth)
        {
            self.visible[name.index()] = hidden;
        }
        self.depth -= 1;
    }
}

impl Checker<'_> {
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.open();
        let checked = check(self);
        self.scopes.close();
        checked
    }

    pub(super) fn at_file_scope(&self) -> bool {
        self.scopes.depth() == FILE_DEPTH
    }

    /// Refuses a name that this scope has already declared.
    pub(super) fn require_new_name(&mut self, name: Name) -> Checked<()> {
        match self.scopes.ordinary.find_in_innermost(name.symbol) {
            Some(Entry { meaning: Binding::Invalid(_), .. }) => Ok(()),
            Some(earlier) => self.redefinition(name, earlier.span),
            None if self.is_library_name(name) => {
                self.fail(name.span, messages::LibraryNameTaken { name: self.name(name.symbol) })
            }
            None => Ok(()),
        }
    }

    /// The prelude declares no such name, and asking for each of its own would take a while.
    fn is_library_name(&self, name: Name) -> bool {
        self.at_file_scope()
            && self.sources.origin(name.span.start) != Origin::BuiltIn
            && self.library_function(name.symbol).is_some()
    }

    pub(super) fn redefinition<T>(&mut self, name: Name, earlier: Span) -> Checked<T> {
        let message = messages::Redefinition { name: self.name(name.symbol) };
        self.fail_with_note(name.span, message, earlier, "it was first defined here")
    }

    /// Gives `name` its meaning, or the proof that it has none.
    pub(super) fn bind(&mut self, name: Name, binding: Checked<Binding>) {
        let binding = binding.unwrap_or_else(Binding::Invalid);
        self.record_declaration(name, binding);
        self.scopes.ordinary.declare(name, binding);
    }
}

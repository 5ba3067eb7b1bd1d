//! Macro definitions, and which one each name has now.
//!
//! A definition is never changed or removed, so a call outlives an `#undef` among its arguments.

use std::cell::Cell;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

use super::built_in_macro::BuiltInMacro;
use crate::{Symbol, Token};

#[derive(Debug, Default)]
pub(super) struct MacroTable {
    by_name: Vec<Option<MacroId>>,
    definitions: Vec<Macro>,
    /// False for a watched name until [`find`](Self::find) is asked for it.
    was_read: Vec<Cell<bool>>,
    /// The bodies of all definitions, end to end.
    pub(super) bodies: Vec<BodyToken>,
    /// Their parameter lists, likewise.
    pub(super) parameters: Vec<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MacroId(NonZeroU32);

#[derive(Clone, Debug)]
pub(super) struct Macro {
    pub(super) name: Token,
    pub(super) form: Form,
    pub(super) parameters: Range<u32>,
    pub(super) body: Range<u32>,
    /// Whether its expansion is being read, during which its name is not replaced.
    pub(super) is_active: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Object,
    Function,
    /// The last parameter takes all remaining arguments.
    Variadic,
    BuiltIn(BuiltInMacro),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BodyToken {
    pub(super) token: Token,
    pub(super) role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    Parameter(u32),
    Stringize,
    Paste,
    /// `__VA_OPT__`, whose closing parenthesis is `close` tokens further on.
    Optional {
        close: u32,
    },
}

impl MacroTable {
    #[inline]
    pub(super) fn find(&self, name: Symbol) -> Option<MacroId> {
        if let Some(was_read) = self.was_read.get(name.index()) {
            was_read.set(true);
        }
        self.peek(name)
    }

    /// From now on, notes each use of `names`.
    pub(super) fn watch(&mut self, names: &[Symbol]) {
        self.was_read =
            vec![Cell::new(true); names.iter().max().map_or(0, |last| last.index() + 1)];
        names.iter().for_each(|name| self.was_read[name.index()].set(false));
    }

    pub(super) fn is_watched_and_unread(&self, name: Symbol) -> bool {
        self.was_read.get(name.index()).is_some_and(|was_read| !was_read.get())
    }

    /// Like [`find`](Self::find), but it does not count as a use.
    #[inline]
    pub(super) fn peek(&self, name: Symbol) -> Option<MacroId> {
        *self.by_name.get(name.index())?
    }

    pub(super) fn define(&mut self, definition: Macro) -> MacroId {
        let id = MacroId(NonZeroU32::MIN.saturating_add(self.definitions.len() as u32));
        self.bind(definition.name.text, Some(id));
        self.definitions.push(definition);
        id
    }

    pub(super) fn bind(&mut self, name: Symbol, id: Option<MacroId>) {
        if self.by_name.len() <= name.index() {
            self.by_name.resize((name.index() + 1).next_power_of_two(), None);
        }
        self.by_name[name.index()] = id;
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Macro> {
        self.definitions.iter()
    }

    pub(super) fn defined(&self) -> impl Iterator<Item = &Macro> {
        self.by_name.iter().flatten().map(|&id| &self[id])
    }

    pub(super) fn body(&self, definition: &Macro) -> &[BodyToken] {
        &self.bodies[definition.body.start as usize..definition.body.end as usize]
    }

    pub(super) fn parameters(&self, definition: &Macro) -> &[Symbol] {
        &self.parameters[definition.parameters.start as usize..definition.parameters.end as usize]
    }
}

impl Index<MacroId> for MacroTable {
    type Output = Macro;

    fn index(&self, id: MacroId) -> &Macro {
        &self.definitions[id.0.get() as usize - 1]
    }
}

impl IndexMut<MacroId> for MacroTable {
    fn index_mut(&mut self, id: MacroId) -> &mut Macro {
        &mut self.definitions[id.0.get() as usize - 1]
    }
}

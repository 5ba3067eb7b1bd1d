//! Which identifiers name types at the current point.

use crate::Symbol;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NameKind {
    Undeclared,
    Type,
    /// A type too, before which OpenCL reads parentheses as a vector literal.
    Vector,
    Value,
}

impl NameKind {
    pub fn is_type(self) -> bool {
        matches!(self, NameKind::Type | NameKind::Vector)
    }
}

pub(super) struct Names {
    kinds: Vec<NameKind>,
    /// What each declaration hid, to put back when its scope ends.
    hidden: Vec<(Symbol, NameKind)>,
}

#[must_use]
pub(super) struct OpenScope(usize);

impl Names {
    pub fn new(symbols: usize) -> Names {
        Names { kinds: vec![NameKind::Undeclared; symbols], hidden: Vec::new() }
    }

    pub fn kind(&self, name: Symbol) -> NameKind {
        self.kinds[name.index()]
    }

    pub fn declare(&mut self, name: Symbol, kind: NameKind) {
        self.hidden.push((name, std::mem::replace(&mut self.kinds[name.index()], kind)));
    }

    pub fn open(&self) -> OpenScope {
        OpenScope(self.hidden.len())
    }

    pub fn close(&mut self, scope: OpenScope) {
        for (name, kind) in self.hidden.drain(scope.0..).rev() {
            self.kinds[name.index()] = kind;
        }
    }
}

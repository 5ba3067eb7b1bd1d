//! Positions in the one address space that files and macro expansions share.

/// A byte of a file or of a macro expansion. Only the source map can tell which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Loc(pub(crate) u32);

impl Loc {
    /// The location `bytes` further on in the same file or expansion.
    #[must_use]
    pub fn advanced(self, bytes: u32) -> Loc {
        Loc(self.0 + bytes)
    }

    /// How many bytes `self` lies past `earlier`, if it does.
    pub fn distance_from(self, earlier: Loc) -> Option<u32> {
        self.0.checked_sub(earlier.0)
    }
}

/// The text from the start of one token to the end of another.
///
/// The two ends may lie in different macro expansions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: Loc,
    pub end: Loc,
}

impl Span {
    pub fn new(start: Loc, len: u32) -> Span {
        Span { start, end: start.advanced(len) }
    }

    /// From the start of `self` to the end of `last`.
    #[must_use]
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// The closing bracket of a span that ends with one.
    #[must_use]
    pub fn last_byte(self) -> Span {
        Span { start: Loc(self.end.0.saturating_sub(1)), end: self.end }
    }

    /// The empty span where text would go to follow `self`.
    #[must_use]
    pub fn after(self) -> Span {
        Span { start: self.end, end: self.end }
    }

    /// The empty span where text would go to precede `self`.
    #[must_use]
    pub fn before(self) -> Span {
        Span { start: self.start, end: self.start }
    }
}

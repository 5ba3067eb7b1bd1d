//! Interned spellings, so that comparing names is comparing integers.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// The spelling of an identifier or literal, with line splices removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u32);

impl Symbol {
    /// The spelling of tokens whose kind says it all.
    pub const EMPTY: Symbol = Symbol(0);

    /// Symbols are numbered densely, so a vector serves as a map from them.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub struct Interner {
    text: Vec<u8>,
    /// Symbol `n` is spelled `text[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<u32>,
    table: HashTable<Symbol>,
}

impl Default for Interner {
    fn default() -> Interner {
        let mut interner =
            Interner { text: Vec::new(), bounds: vec![0], table: HashTable::with_capacity(2048) };
        interner.intern(b"");
        interner
    }
}

impl Interner {
    pub fn intern(&mut self, spelling: impl AsRef<[u8]>) -> Symbol {
        let spelling = spelling.as_ref();
        let hash = FxBuildHasher.hash_one(spelling);
        if let Some(&symbol) = self.table.find(hash, |&symbol| self.bytes(symbol) == spelling) {
            return symbol;
        }
        let symbol = Symbol(self.count() as u32);
        let Interner { text, bounds, table } = self;
        text.extend_from_slice(spelling);
        bounds.push(text.len() as u32);
        table.insert_unique(hash, symbol, |&old| FxBuildHasher.hash_one(slice(text, bounds, old)));
        symbol
    }

    /// The symbol for `spelling`, if the source has used it.
    pub fn find(&self, spelling: impl AsRef<[u8]>) -> Option<Symbol> {
        let spelling = spelling.as_ref();
        let hash = FxBuildHasher.hash_one(spelling);
        self.table.find(hash, |&symbol| self.bytes(symbol) == spelling).copied()
    }

    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        slice(&self.text, &self.bounds, symbol)
    }

    /// The spelling of an identifier or number. Those are always UTF-8; a string literal need not be.
    pub fn name(&self, symbol: Symbol) -> &str {
        str::from_utf8(self.bytes(symbol)).unwrap_or("\u{fffd}")
    }

    /// One more than the highest [`Symbol::index`].
    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }
}

fn slice<'a>(text: &'a [u8], bounds: &[u32], symbol: Symbol) -> &'a [u8] {
    &text[bounds[symbol.index()] as usize..bounds[symbol.index() + 1] as usize]
}

/// In the name of an attribute, a feature or a parameter of `#embed`, `__name__` means `name`.
pub(crate) fn bare(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}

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

    pub(crate) fn at(index: usize) -> Symbol {
        Symbol(index as u32)
    }
}

#[derive(Debug)]
pub struct Interner {
    text: Vec<u8>,
    /// Symbol `n` is spelled `text[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<u32>,
    table: HashTable<Slot>,
}

/// With the hash at hand, the table grows without reading each spelling again.
#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: Digest,
    symbol: Symbol,
}

#[derive(Clone, Copy, Debug)]
struct Digest(u32);

impl Default for Interner {
    fn default() -> Interner {
        const USUAL_SYMBOLS: usize = 1500;
        let mut interner = Interner {
            text: Vec::with_capacity(16 * USUAL_SYMBOLS),
            bounds: Vec::with_capacity(USUAL_SYMBOLS),
            table: HashTable::with_capacity(USUAL_SYMBOLS),
        };
        interner.bounds.push(0);
        interner.intern(b"");
        interner
    }
}

impl Interner {
    pub fn intern(&mut self, spelling: impl AsRef<[u8]>) -> Symbol {
        let spelling = spelling.as_ref();
        self.find(spelling).unwrap_or_else(|| self.add(spelling))
    }

    /// The symbol for `spelling`, if the source has used it.
    pub fn find(&self, spelling: impl AsRef<[u8]>) -> Option<Symbol> {
        let spelling = spelling.as_ref();
        let is_same = |slot: &Slot| self.bytes(slot.symbol) == spelling;
        self.table.find(Digest::of(spelling).widened(), is_same).map(|slot| slot.symbol)
    }

    /// `spelling` must be one that [`find`](Self::find) does not know.
    pub(crate) fn add(&mut self, spelling: &[u8]) -> Symbol {
        let slot = Slot { hash: Digest::of(spelling), symbol: Symbol::at(self.count()) };
        self.text.extend_from_slice(spelling);
        self.bounds.push(self.text.len() as u32);
        self.table.insert_unique(slot.hash.widened(), slot, |old| old.hash.widened());
        slot.symbol
    }

    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        &self.text[self.bounds[symbol.index()] as usize..self.bounds[symbol.index() + 1] as usize]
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

impl Digest {
    fn of(spelling: &[u8]) -> Digest {
        Digest(FxBuildHasher.hash_one(spelling) as u32)
    }

    /// The table takes its positions from the lowest bits, and its tags from the highest.
    fn widened(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

/// In the name of an attribute, a feature or a parameter of `#embed`, `__name__` means `name`.
pub(crate) fn bare(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}

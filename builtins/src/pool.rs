//! References into the generated flat arrays. Unlike slices, they need no relocation at load time.

/// A run of elements in an array that its owner knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run(pub u16, pub u16);

impl Run {
    pub fn of<T>(self, pool: &'static [T]) -> &'static [T] {
        &pool[self.0.into()..][..self.1.into()]
    }
}

/// A piece of the one string that holds every name and line of documentation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Text(pub u32, pub u16);

impl Text {
    pub fn get(self) -> &'static str {
        static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/text.txt"));
        &TEXT[self.0 as usize..][..self.1.into()]
    }
}

/// A perfect hash from names to row numbers.
pub(crate) struct NameIndex {
    pub key: u64,
    pub displacements: &'static [(u32, u32)],
    pub rows: &'static [u16],
}

impl NameIndex {
    /// The only row that can have this name.
    pub fn candidate(&self, name: &str) -> u16 {
        let hashes = phf_shared::hash(name, &self.key);
        self.rows[phf_shared::get_index(&hashes, self.displacements, self.rows.len()) as usize]
    }
}

//! Objects, and the variables that a program declares.

use super::SharedBytes;

/// The variables that a kernel reaches. Their objects come after those that a launch makes.
#[derive(Default)]
pub(crate) struct Variables {
    pub global: Vec<Variable>,
    pub local: Vec<Variable>,
    /// For messages, the name of each `alloca`.
    pub private: Vec<String>,
    /// For messages, the name of the first LDS array that has no size.
    pub dynamic_local: Option<String>,
    /// That of `-fsanitize=lds`, which is each work-group's first allocated block.
    pub has_fault_record: bool,
}

impl Variables {
    /// The least LDS that the variables can be packed into.
    pub fn local_bytes(&self) -> u64 {
        self.local.iter().map(|variable| u64::from(variable.size)).sum()
    }
}

pub(crate) struct Variable {
    pub name: String,
    pub size: u32,
    pub is_constant: bool,
    /// The first bytes. The rest start as 0.
    pub initial: Vec<u8>,
}

/// A buffer, an image or a variable in global or constant memory.
pub(crate) struct GlobalObject<'a> {
    pub name: String,
    pub bytes: SharedBytes<'a>,
    pub is_constant: bool,
}

/// An index into the list that holds the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Home {
    Global(usize),
    Heap(usize),
    Local(usize),
    Private(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Object {
    pub home: Home,
    /// A flat address. The object does not cross a multiple of 2^32.
    pub base: u64,
    pub size: u32,
}

impl Object {
    /// The offset of `len` bytes at a flat address, if all of them are inside.
    #[inline]
    pub fn offset_of(self, address: u64, len: u64) -> Option<u32> {
        let offset = address.wrapping_sub(self.base);
        (offset <= u64::from(self.size).checked_sub(len)?).then_some(offset as u32)
    }
}

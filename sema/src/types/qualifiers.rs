//! Qualifiers and address spaces.

use amdcc_syntax::ast::NamedSpace;

use super::{Cvr, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct QualType {
    pub id: TypeId,
    pub cvr: Cvr,
    pub space: AddressSpace,
}

const _: () = assert!(size_of::<QualType>() == 8);

/// In OpenCL every object and pointee has a named or numbered space, written or deduced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AddressSpace {
    /// The space of C's objects, which flat pointers reach, and of values and functions.
    #[default]
    Unnamed,
    Generic,
    Global,
    Local,
    Constant,
    Private,
    /// `__attribute__((address_space(N)))`, which differs from the named space of that number.
    Numbered(u8),
}

impl QualType {
    #[must_use]
    pub fn with_type(self, id: TypeId) -> QualType {
        QualType { id, ..self }
    }

    #[must_use]
    pub(crate) fn with_cvr(self, cvr: Cvr) -> QualType {
        QualType { cvr: self.cvr | cvr, ..self }
    }

    #[must_use]
    pub(crate) fn in_space(self, space: AddressSpace) -> QualType {
        QualType { space, ..self }
    }

    pub fn is_const(self) -> bool {
        self.cvr.contains(Cvr::CONST)
    }

    pub fn is_volatile(self) -> bool {
        self.cvr.contains(Cvr::VOLATILE)
    }

    /// Whether the program may not change an object of this type.
    pub fn is_read_only(self) -> bool {
        self.is_const() || self.space == AddressSpace::Constant
    }
}

impl From<TypeId> for QualType {
    fn from(id: TypeId) -> QualType {
        QualType { id, cvr: Cvr::empty(), space: AddressSpace::Unnamed }
    }
}

impl AddressSpace {
    pub(crate) const REGION: AddressSpace = AddressSpace::Numbered(2);
    pub const FAT_POINTER: AddressSpace = AddressSpace::Numbered(7);
    pub const BUFFER_RESOURCE: AddressSpace = AddressSpace::Numbered(8);
    pub(crate) const STRIDED_POINTER: AddressSpace = AddressSpace::Numbered(9);

    /// The number that LLVM's AMDGPU back end gives this space.
    pub fn number(self) -> u8 {
        match self {
            AddressSpace::Unnamed | AddressSpace::Generic => 0,
            AddressSpace::Global => 1,
            AddressSpace::Local => 3,
            AddressSpace::Constant => 4,
            AddressSpace::Private => 5,
            AddressSpace::Numbered(number) => number,
        }
    }

    /// Whether this is local memory, by name or by number.
    pub(crate) fn is_local(self) -> bool {
        self.number() == AddressSpace::Local.number()
    }

    pub(crate) fn is_constant(self) -> bool {
        self.number() == AddressSpace::Constant.number()
    }

    pub(crate) fn is_private(self) -> bool {
        self.number() == AddressSpace::Private.number()
    }

    /// The size in memory of a pointer into this space, from the target's data layout.
    pub fn pointer_size(self) -> u64 {
        match self.number() {
            2 | 3 | 5 | 6 => 4,
            7 | 9 => 32,
            8 => 16,
            _ => 8,
        }
    }

    /// The bits of the null pointer. Address 0 is a valid one in local and private memory.
    pub fn null_bits(self) -> u64 {
        match self.number() {
            2 | 3 | 5 => u32::MAX.into(),
            _ => 0,
        }
    }

    /// Whether a pointer into `inner` converts to one into this space without a cast.
    pub(crate) fn encloses(self, inner: AddressSpace) -> bool {
        use AddressSpace::{Constant, Generic, Numbered, Unnamed};
        match (self, inner) {
            _ if self == inner => true,
            // A flat pointer reaches neither the region space, 2, nor buffers.
            (Generic | Unnamed | Numbered(0), Numbered(number)) => matches!(number, 0 | 1 | 3..=5),
            (Generic, _) => inner != Constant,
            _ => false,
        }
    }

    pub(crate) fn overlaps(self, other: AddressSpace) -> bool {
        self.encloses(other) || other.encloses(self)
    }
}

impl From<NamedSpace> for AddressSpace {
    fn from(space: NamedSpace) -> AddressSpace {
        match space {
            NamedSpace::Global => AddressSpace::Global,
            NamedSpace::Local => AddressSpace::Local,
            NamedSpace::Constant => AddressSpace::Constant,
            NamedSpace::Private => AddressSpace::Private,
            NamedSpace::Generic => AddressSpace::Generic,
        }
    }
}

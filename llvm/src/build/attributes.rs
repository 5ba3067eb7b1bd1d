//! Attributes by the names that they have in text IR.

use inkwell::attributes::Attribute;
use inkwell::types::AnyType;

use crate::Context;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    None = 0,
    Read = 1,
    Write = 2,
    ReadWrite = 3,
}

/// What a function may do to each kind of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryEffects {
    pub arguments: Access,
    pub inaccessible: Access,
    pub other: Access,
}

impl MemoryEffects {
    pub const fn all(access: Access) -> MemoryEffects {
        MemoryEffects { arguments: access, inaccessible: access, other: access }
    }

    /// Two bits for each of LLVM 22's locations: arguments, inaccessible, errno, other, and two
    /// that belong to the target.
    fn encode(self) -> u64 {
        let MemoryEffects { arguments, inaccessible, other } = self;
        let locations = [arguments, inaccessible, other, other, other, other];
        locations.into_iter().rev().fold(0, |bits, access| bits << 2 | access as u64)
    }
}

/// These panic on a name that LLVM does not know.
impl Context {
    /// An attribute with no value, such as `nounwind`.
    pub fn flag_attribute(&self, name: &str) -> Attribute {
        self.integer_attribute(name, 0)
    }

    /// An attribute such as `align 4`.
    pub fn integer_attribute(&self, name: &str, value: u64) -> Attribute {
        self.create_enum_attribute(kind(name), value)
    }

    /// An attribute such as `byref(%struct.S)`.
    pub fn type_attribute<'ctx>(&'ctx self, name: &str, ty: impl AnyType<'ctx>) -> Attribute {
        self.create_type_attribute(kind(name), ty.as_any_type_enum())
    }

    pub fn memory_attribute(&self, effects: MemoryEffects) -> Attribute {
        self.integer_attribute("memory", effects.encode())
    }
}

pub(crate) fn kind(name: &str) -> u32 {
    let kind = Attribute::get_named_enum_kind_id(name);
    assert_ne!(kind, 0, "LLVM has no attribute `{name}`");
    kind
}

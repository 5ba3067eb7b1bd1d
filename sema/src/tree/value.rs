//! Values known at compile time. What a value means depends on the type that goes with it.

use la_arena::Idx;

use super::{FunctionId, VariableId};
use crate::types::QualType;

pub type StringId = Idx<StringData>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// As [`Integer::wrap`](crate::types::Integer::wrap) leaves it.
    Int(i128),
    /// Exactly a value of its type.
    Float(f64),
    /// A pointer, or a pointer converted to an integer of its size.
    Address(Address),
    /// The contents of an array, cut or filled with zeros to its length.
    String(StringId),
    /// An array, struct, union or vector: its parts by position, ascending. The rest are zero.
    Aggregate(Vec<(u64, Value)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Base,
    /// In bytes.
    pub offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// The null pointer of the type's address space, or of an opaque type.
    Null,
    /// Address 0, for an integer converted to a pointer.
    Absolute,
    /// One with static storage.
    Variable(VariableId),
    Function(FunctionId),
    String(StringId),
}

#[derive(Debug)]
pub struct StringData {
    /// The array that holds the literal.
    pub ty: QualType,
    /// One for each element, without the final zero.
    pub units: Vec<u32>,
}

impl Address {
    pub const NULL: Address = Address::of(Base::Null);

    pub const fn of(base: Base) -> Address {
        Address { base, offset: 0 }
    }
}

//! Simulated memory: a set of objects, each far from its neighbours, and who has used their parts.

mod address;
mod batch;
mod heap;
mod local;
mod object;
mod order;
mod pointer;
pub(crate) mod private;
mod shared;

pub(crate) use address::{
    FUNCTION_SPACING, FUNCTIONS_START, GLOBAL, GLOBAL_OBJECTS, HEAP, LOCAL, LOCAL_OBJECTS, SHADOW,
};
pub(crate) use batch::{Batch, Piece};
pub(crate) use heap::Heap;
pub(crate) use local::{Atomicity, LocalAccess, LocalObject, Stamp};
pub(crate) use object::{GlobalObject, Home, Object, Variable, Variables};
pub(crate) use order::Order;
pub(crate) use pointer::{Direction, Pointer};
pub(crate) use private::Stack;
pub(crate) use shared::SharedBytes;

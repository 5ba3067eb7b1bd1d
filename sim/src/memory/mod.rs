//! Simulated memory: a set of objects, each far from its neighbours.
//!
//! An access is checked against the object that its pointer was derived from. Decoding follows the
//! pointer's arithmetic back to its origin, and the origin's address tells the object. So pointers
//! are plain numbers of their true width, and survive memory and integers.

mod access;
mod address;
mod atomic;
mod fault;
mod heap;
mod local;
mod object;
mod order;
mod pointer;
mod private;
mod shadow;
mod shared;
mod transfer;

pub(crate) use address::{
    FUNCTION_SPACING, FUNCTIONS_START, GLOBAL_OBJECTS, LOCAL_OBJECTS, global_address, heap_address,
    local_address,
};
pub(crate) use heap::Heap;
pub(crate) use local::LocalObject;
pub(crate) use object::{GlobalObject, Variable, Variables};
pub(crate) use order::Order;
pub(crate) use pointer::{Direction, Pointer};
pub(crate) use private::Stack;
pub(crate) use shared::SharedBytes;
pub(crate) use transfer::Transfer;

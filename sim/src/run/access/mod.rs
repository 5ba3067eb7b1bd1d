//! A wave's checked accesses to memory.
//!
//! An access is checked against the object that its pointer was derived from. Decoding follows the
//! pointer's arithmetic back to its origin, and the origin's address tells the object. So pointers
//! are plain numbers of their true width, and survive memory and integers.

mod atomic;
mod fault;
mod lane;
mod lds;
mod object;
mod shadow;
mod transfer;

pub(crate) use lane::PointerOperand;
pub(crate) use transfer::Transfer;

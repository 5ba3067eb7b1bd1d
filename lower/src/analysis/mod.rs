//! Facts about IR that passes share. None changes the module.

mod alignment;
mod assumptions;
mod call_graph;
mod descriptors;
mod known_alignment;
mod linear;
mod named_barrier;
mod own_bases;
mod pointer_origins;
mod stack;
mod uniformity;
mod upper_bound;
mod users;

pub(crate) use alignment::Alignment;
pub(crate) use call_graph::CallGraph;
pub(crate) use descriptors::Maker;
pub(crate) use known_alignment::KnownAlignment;
pub(crate) use linear::Linear;
pub(crate) use named_barrier::is_named_barrier;
pub(crate) use pointer_origins::PointerOrigins;
pub(crate) use stack::{accesses_to, variable_at};
pub(crate) use uniformity::Uniformity;
pub(crate) use upper_bound::upper_bound;
pub(crate) use users::{final_users, naming_functions};

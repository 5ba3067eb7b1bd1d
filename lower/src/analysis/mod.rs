//! Facts about IR that passes share. None changes the module.

mod alignment;
mod assumptions;
mod call_graph;
mod known_alignment;
mod pointer_origins;
mod slots;
mod variables;

pub(crate) use alignment::Alignment;
pub(crate) use call_graph::CallGraph;
pub(crate) use known_alignment::KnownAlignment;
pub(crate) use pointer_origins::PointerOrigins;
pub(crate) use variables::{accesses_to, variable_at};

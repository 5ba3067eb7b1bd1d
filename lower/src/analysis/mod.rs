//! Facts about IR that passes share. None changes the module.

mod alignment;
mod assumptions;
mod known_alignment;
mod slots;

pub(crate) use alignment::Alignment;
pub(crate) use known_alignment::KnownAlignment;

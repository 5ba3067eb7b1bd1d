//! The preprocessor.

pub(crate) mod messages;

//! Images.

mod format;

pub use format::{Image, ImageShape};
